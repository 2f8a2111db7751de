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
  if (!finding.system.empty()) place += ", system " + finding.system.text;
  return place;
}

Finding finding_of(const ProbeFault& fault) {
  Finding finding;
  finding.tick = fault.tick;
  finding.since = fault.since;
  finding.label = fault.label;
  finding.system = fault.system;
  finding.cause.text = fault.cause;
  finding.paths = fault.fields;
  return finding;
}

Finding finding_of(const RunFailure& failure) {
  return {.tick = failure.tick,
          .since = failure.tick,
          .system = failure.system,
          .cause = {Cause::Kind::run_stopped, "the simulation " + failure.cause}};
}

}  // namespace reprise
