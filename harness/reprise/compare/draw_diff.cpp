#include <reprise/compare/draw_diff.hpp>

#include <reprise/base/format.hpp>

#include <algorithm>

namespace reprise {
namespace {

struct ListedDraw {
  const Step* step;
  const DrawSite* site;
  std::uint64_t value;
};

// One stream's or one key's draws over a whole tick; [begin, end) are in the steps at fault.
struct Lane {
  std::vector<ListedDraw> draws;
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t count() const { return end - begin; }
};

using LaneId = std::pair<bool /*is keyed*/, std::uint64_t>;
using Lanes = std::map<LaneId, std::pair<Lane, Lane>>;

void add_to_lanes(const StepsAtFault& side, Lane std::pair<Lane, Lane>::* which, Lanes& lanes) {
  for (std::size_t index = 0; index < side.tick.size(); ++index) {
    const Step& step = side.tick[index];
    const bool is_at_fault = index >= side.begin && index < side.end;
    if (step.system.kind == StepKind::frame && !is_at_fault) continue;
    for (std::size_t i = 0; i < step.draws.value.size(); ++i) {
      const DrawSite& site = step.draws.sites[step.draws.site[i]];
      Lane& lane = lanes[{site.call == DrawCall::keyed, step.draws.stream[i]}].*which;
      lane.draws.push_back({&step, &site, step.draws.value[i]});
      if (index < side.begin) ++lane.begin;
      if (index < side.end) ++lane.end;
    }
  }
}

// Keyed draws are a multiset: what is left after taking out the values that both sides have.
void cancel_common_values(Lane& a, Lane& b) {
  const auto by_value = [](const ListedDraw& x, const ListedDraw& y) { return x.value < y.value; };
  const auto sorted_part = [&](const Lane& lane) {
    std::vector<ListedDraw> part(lane.draws.data() + lane.begin, lane.draws.data() + lane.end);
    std::stable_sort(part.begin(), part.end(), by_value);
    return part;
  };
  const std::vector<ListedDraw> in_a = sorted_part(a);
  const std::vector<ListedDraw> in_b = sorted_part(b);
  a = b = {};
  std::set_difference(in_a.begin(), in_a.end(), in_b.begin(), in_b.end(),
                      std::back_inserter(a.draws), by_value);
  std::set_difference(in_b.begin(), in_b.end(), in_a.begin(), in_a.end(),
                      std::back_inserter(b.draws), by_value);
  a.end = a.draws.size();
  b.end = b.draws.size();
}

DrawRow row_at(const Lane& a, const Lane& b, std::ptrdiff_t offset) {
  const auto shown = [&](const Lane& lane) -> std::optional<ShownDraw> {
    const std::size_t index = lane.begin + static_cast<std::size_t>(offset);
    if (index >= lane.draws.size()) return std::nullopt;
    const ListedDraw& draw = lane.draws[index];
    return ShownDraw{*draw.site, draw.step->system, Hash{draw.value}};
  };
  return {b.begin + static_cast<std::size_t>(offset) + 1, shown(a), shown(b)};
}

DrawChange change_at(const Lane& a, const Lane& b, std::size_t offset) {
  if (a.count() != b.count())
    return a.count() < b.count() ? DrawChange::added : DrawChange::removed;
  if (a.draws[a.begin + offset].value != b.draws[b.begin + offset].value) {
    return DrawChange::other_value;
  }
  const auto calls = [](const Lane& lane) {
    std::map<DrawCall, std::size_t> counts;
    for (std::size_t i = lane.begin; i < lane.end; ++i) ++counts[lane.draws[i].site->call];
    return counts;
  };
  return calls(a) == calls(b) ? DrawChange::moved : DrawChange::replaced;
}

std::optional<DrawDifference> compare_lanes(const Lane& a, const Lane& b, const SiteMatch& sites) {
  constexpr std::ptrdiff_t rows_each_way = 8;
  std::set<std::pair<const DrawSite*, const DrawSite*>> known_same;
  std::size_t offset = 0;
  for (; offset < std::min(a.count(), b.count()); ++offset) {
    const ListedDraw& x = a.draws[a.begin + offset];
    const ListedDraw& y = b.draws[b.begin + offset];
    if (x.value != y.value) break;
    if (known_same.emplace(x.site, y.site).second && !sites.is_same(*x.site, *y.site)) break;
  }
  if (offset == a.count() && offset == b.count()) return std::nullopt;
  const auto at = static_cast<std::ptrdiff_t>(offset);
  DrawDifference difference{change_at(a, b, offset), {}, a.count(), b.count(),
                            row_at(a, b, at),        {}};
  const auto earliest = -static_cast<std::ptrdiff_t>(b.begin);
  for (std::ptrdiff_t i = std::max(earliest, at - rows_each_way); i <= at + rows_each_way; ++i) {
    if (DrawRow row = row_at(a, b, i); row.a || row.b) difference.around.push_back(std::move(row));
  }
  return difference;
}

}  // namespace

std::optional<DrawDifference> first_differing_draw(const StepsAtFault& a, const StepsAtFault& b,
                                                   const SiteMatch& sites) {
  Lanes lanes;
  add_to_lanes(a, &std::pair<Lane, Lane>::first, lanes);
  add_to_lanes(b, &std::pair<Lane, Lane>::second, lanes);
  std::optional<DrawDifference> found;
  for (auto& [id, pair] : lanes) {
    const auto& [is_keyed, number] = id;
    if (is_keyed) cancel_common_values(pair.first, pair.second);
    std::optional<DrawDifference> difference = compare_lanes(pair.first, pair.second, sites);
    if (!difference) continue;
    if (is_keyed || number != 0) {
      difference->among = formatted("{} {}", is_keyed ? "key" : "stream", number);
    }
    // An extra draw in one lane can shift the values of others, so it is the better lead.
    if (difference->change != DrawChange::other_value) return difference;
    if (!found) found = std::move(difference);
  }
  return found;
}

std::vector<DrawSite> lines_that_drew_twice(std::span<const Step> steps) {
  constexpr std::size_t most_listed = 6;
  std::map<std::pair<std::string, std::uint32_t>, std::size_t> shortest_runs;
  for (const Step& step : steps) {
    const DrawList& draws = step.draws;
    const auto line_of = [&](std::size_t i) {
      const DrawSite& site = draws.sites[draws.site[i]];
      return std::tie(site.file, site.line);
    };
    for (std::size_t start = 0, end = 0; start < draws.site.size(); start = end) {
      while (end < draws.site.size() && line_of(end) == line_of(start)) ++end;
      if (end - start < 2) continue;
      const auto& [file, line] = line_of(start);
      std::size_t& shortest = shortest_runs.try_emplace({file, line}, end - start).first->second;
      shortest = std::min(shortest, end - start);
    }
  }
  // A loop draws many times in a row too, so the shortest runs come first.
  std::multimap<std::size_t, DrawSite> by_run;
  for (const auto& [place, run] : shortest_runs)
    by_run.emplace(run, DrawSite{place.first, place.second});
  std::vector<DrawSite> lines;
  for (const auto& [run, site] : by_run) {
    if (lines.size() < most_listed) lines.push_back(site);
  }
  return lines;
}

}  // namespace reprise
