#include <reprise/compare/site_match.hpp>

#include <algorithm>

namespace reprise {
namespace {

// Checkouts differ in their folders, so files go by name.
std::tuple<std::string, std::uint32_t, DrawCall> site_key(const DrawSite& site) {
  return {site.file.substr(site.file.find_last_of("/\\") + 1), site.line, site.call};
}

}  // namespace

SiteMatch::SiteMatch(const Trace& a, const Trace& b) {
  learn_from_agreement(a, b);
  const Uses uses_a = uses_in(a);
  const Uses uses_b = uses_in(b);
  std::map<std::string, std::pair<Sites, Sites>> by_file;
  for (const auto& site : uses_a) by_file[std::get<0>(site.first)].first.push_back(&site);
  for (const auto& site : uses_b) by_file[std::get<0>(site.first)].second.push_back(&site);
  Sites renamed_a;
  Sites renamed_b;
  for (const auto& [file, sites] : by_file) {
    const auto& [in_a, in_b] = sites;
    if (in_b.empty()) renamed_a.insert(renamed_a.end(), in_a.begin(), in_a.end());
    if (in_a.empty()) renamed_b.insert(renamed_b.end(), in_b.begin(), in_b.end());
    align(in_a, in_b);
  }
  align(renamed_a, renamed_b);
}

bool SiteMatch::is_same(const DrawSite& in_a, const DrawSite& in_b) const {
  const std::pair pair{site_key(in_a), site_key(in_b)};
  return same_.contains(pair) || agreed_.contains(pair);
}

SiteMatch::Uses SiteMatch::uses_in(const Trace& trace) {
  Uses uses;
  for (const Sample& sample : trace.samples) {
    for (const Step& step : sample.steps) {
      std::vector<std::uint64_t> counts(step.draws.sites.size());
      for (const std::uint32_t site : step.draws.site) ++counts[site];
      for (std::size_t i = 0; i < counts.size(); ++i) {
        uses[site_key(step.draws.sites[i])].by_system[step.system.text] += counts[i];
      }
    }
  }
  return uses;
}

// While whole ticks agree, a draw of the same value came from the same site on both sides.
void SiteMatch::learn_from_agreement(const Trace& a, const Trace& b) {
  for (const Sample& in_a : a.samples) {
    const Sample* in_b = b.find(in_a.tick);
    if (in_b == nullptr) continue;
    if (in_a.hash != in_b->hash || in_a.draw_hash != in_b->draw_hash) return;
    for (std::size_t i = 0; i < std::min(in_a.steps.size(), in_b->steps.size()); ++i) {
      const DrawList& x = in_a.steps[i].draws;
      const DrawList& y = in_b->steps[i].draws;
      if (x.value != y.value || x.site != y.site) continue;
      for (std::size_t site = 0; site < std::min(x.sites.size(), y.sites.size()); ++site) {
        agreed_.emplace(site_key(x.sites[site]), site_key(y.sites[site]));
      }
    }
  }
}

// How strongly two sites seem to be one; zero if they cannot be.
int SiteMatch::likeness(const Uses::value_type& a, const Uses::value_type& b) const {
  if (std::get<DrawCall>(a.first) != std::get<DrawCall>(b.first)) return 0;
  if (agreed_.contains({a.first, b.first})) return 1000;
  if (a.second.by_system == b.second.by_system) return 30;
  return a.second.by_system.begin()->first == b.second.by_system.begin()->first ? 20 : 1;
}

// Finds the best-scoring pairing that keeps the order of lines, as a text diff does. A pair's shift
// is how far its line moved. An edit moves the lines below it alike, so a new shift has a cost.
void SiteMatch::align(const Sites& a, const Sites& b) {
  constexpr int cost_of_new_shift = 4;
  constexpr std::size_t most_skipped = 16;
  struct Cell {
    int score = 0;
    const Cell* before = nullptr;
  };
  const auto shift = [&](std::size_t i, std::size_t j) {
    return std::int64_t{std::get<1>(b[j]->first)} - std::get<1>(a[i]->first);
  };
  std::vector<Cell> cells(a.size() * b.size());
  const Cell* best = nullptr;
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      const int gain = likeness(*a[i], *b[j]);
      if (gain == 0) continue;
      Cell& cell = cells[i * b.size() + j];
      cell.score = gain - (shift(i, j) == 0 ? 0 : cost_of_new_shift);
      for (std::size_t p = i - std::min(i, most_skipped); p < i; ++p) {
        for (std::size_t q = j - std::min(j, most_skipped); q < j; ++q) {
          const Cell& before = cells[p * b.size() + q];
          const int cost = shift(p, q) == shift(i, j) ? 0 : cost_of_new_shift;
          const int score = before.score + gain - cost;
          if (before.score > 0 && score > cell.score) cell = {score, &before};
        }
      }
      if (cell.score > (best != nullptr ? best->score : 0)) best = &cell;
    }
  }
  for (; best != nullptr; best = best->before) {
    const auto index = static_cast<std::size_t>(best - cells.data());
    same_.emplace(a[index / b.size()]->first, b[index % b.size()]->first);
  }
}

}  // namespace reprise
