#include <reprise/compare/stray_draws.hpp>

#include <reprise/base/format.hpp>

#include <algorithm>
#include <array>

namespace reprise {
namespace {

struct TimedDraw {
  std::uint64_t tick;
  std::uint64_t value;
  const DrawSite* site;
  bool is_in_a_frame;
};

using StreamDraws = std::array<std::vector<TimedDraw>, 2>;

// Of the ticks whose draws both sides have.
std::map<std::uint64_t, StreamDraws> draws_by_stream(const TracePair& traces) {
  std::map<std::uint64_t, StreamDraws> streams;
  for (const Sample& in_a : traces.a.samples) {
    const std::array samples{&in_a, traces.b.find(in_a.tick)};
    for (std::size_t side = 0; side < 2 && samples[1] != nullptr; ++side) {
      for (const Step& step : samples[side]->steps) {
        const DrawList& draws = step.draws;
        for (std::size_t i = 0; i < draws.value.size(); ++i) {
          const DrawSite& site = draws.sites[draws.site[i]];
          if (site.call == DrawCall::keyed) continue;
          streams[draws.stream[i]][side].push_back(
              {in_a.tick, draws.value[i], &site, step.system.kind == StepKind::frame});
        }
      }
    }
  }
  return streams;
}

struct StrayDraw {
  std::size_t side;
  TimedDraw draw;
  bool is_proved;
};

// One generator gives the same values whoever draws them. So the two sides' values go on alike,
// while one side's frame takes what the other side's tick does. A renderer's own generator, even if
// it reports the same stream, breaks that run.
std::optional<StrayDraw> stray_draw_in(const StreamDraws& draws, std::uint64_t until) {
  const auto is_of_a_tick = [](const TimedDraw& each) { return !each.is_in_a_frame; };
  if (std::ranges::none_of(draws[0], is_of_a_tick) && std::ranges::none_of(draws[1], is_of_a_tick))
    return std::nullopt;
  const auto [a, b] = std::ranges::mismatch(draws[0], draws[1], [](const auto& x, const auto& y) {
    return x.value == y.value && x.is_in_a_frame == y.is_in_a_frame && x.tick == y.tick;
  });
  const std::array rest{std::span(a, draws[0].end()), std::span(b, draws[1].end())};
  const std::size_t shared = std::min(rest[0].size(), rest[1].size());
  // Later on, the fault may change what else is drawn.
  const std::size_t compared = std::min<std::size_t>(shared, 2);
  if (!std::ranges::equal(rest[0].first(compared), rest[1].first(compared), {}, &TimedDraw::value,
                          &TimedDraw::value))
    return std::nullopt;
  const auto moment = [&](std::size_t side) {
    return rest[side].empty() ? std::pair(never, true)
                              : std::pair(rest[side][0].tick, !rest[side][0].is_in_a_frame);
  };
  const std::size_t side = moment(0) < moment(1) ? 0 : 1;
  if (rest[side].empty() || !rest[side][0].is_in_a_frame || rest[side][0].tick > until)
    return std::nullopt;
  return StrayDraw{side, rest[side][0], shared > 0};
}

}  // namespace

void blame_stray_draw(Finding& finding, const TracePair& traces) {
  for (const auto& [stream, draws] : draws_by_stream(traces)) {
    const std::optional<StrayDraw> stray = stray_draw_in(draws, finding.tick);
    if (!stray) continue;
    const auto& [side, draw, is_proved] = *stray;
    const std::string when = formatted("between ticks {} and {}", draw.tick - 1, draw.tick);
    // Nothing has drawn since, to show that the generator is the same.
    if (!is_proved && finding.draw) {
      finding.notes.push_back(formatted("{} also drew {}, at {}:{}", side == 0 ? 'a' : 'b', when,
                                        draw.site->file, draw.site->line));
      continue;
    }
    finding.system = StepName::of(StepKind::frame);
    DrawDifference& difference = finding.draw.emplace();
    difference.change = side == 0 ? DrawChange::removed : DrawChange::added;
    if (stream != 0) difference.among = formatted("stream {}", stream);
    (side == 0 ? difference.count_a : difference.count_b) = 1;
    difference.first.number = 1;
    (side == 0 ? difference.first.a : difference.first.b) =
        ShownDraw{*draw.site, finding.system, Hash{draw.value}};
    finding.cause = {};
    finding.suspects.clear();
    finding.notes = {formatted("{} drew {}, {}from the simulation's generator; only ticks may",
                               side == 0 ? 'a' : 'b', when, is_proved ? "" : "probably ")};
    return;
  }
}

}  // namespace reprise
