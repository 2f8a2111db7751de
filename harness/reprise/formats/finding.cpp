#include <reprise/formats/finding.hpp>

#include <reprise/base/format.hpp>

namespace reprise {

const DrawSite* Finding::site() const {
  if (!draw) return suspects.empty() ? nullptr : &suspects.front();
  const DrawRow& row = draw->first;
  return row.a && (draw->change == DrawChange::removed || !row.b) ? &row.a->site : &row.b->site;
}

std::string place_of(const Finding& finding) {
  std::string place = finding.is_exact()
                          ? formatted("tick {}", finding.tick)
                          : formatted("ticks {} to {}", finding.since + 1, finding.tick);
  if (!finding.label.empty()) place += formatted(" ({})", finding.label);
  if (!finding.system.empty()) place += ", system " + finding.system;
  return place;
}

}  // namespace reprise
