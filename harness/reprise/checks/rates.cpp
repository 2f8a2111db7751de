// `rates`: frames only read the state, so the result is the same at any number of ticks per frame.
#include <reprise/checks/table.hpp>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {
namespace {

// A rate whose first frame comes after the log's end is the plain run again.
std::vector<Rate> rates_for(const Replay& replay, const VerifyOptions& options) {
  std::vector<Rate> rates;
  for (const auto& text : options.rates.empty() ? replay.simulation->rates : options.rates) {
    const Rate rate = Rate::parse(text);
    if (rate.next_frame_from(replay.first_tick() + 1) <= replay.last_tick) rates.push_back(rate);
  }
  return rates;
}

// Many frames after every tick would be slow. So they come in short bursts, one in each part of the
// log, with about half as many frames in all as the log has ticks.
Ranges burst_ticks(const CheckContext& context, const Rate& rate) {
  if (context.options.thorough) return Ranges::all();
  constexpr std::uint64_t burst_length = 4;
  const Replay& replay = context.replay;
  const std::uint64_t length = replay.last_tick - replay.first_tick();
  const std::uint64_t frames = std::clamp(length / 2, least_burst_frames, most_burst_frames);
  const std::uint64_t ticks = std::max<std::uint64_t>(frames / rate.frames_per_tick(), 1);
  const std::uint64_t bursts = (ticks + burst_length - 1) / burst_length;
  Ranges chosen;
  for (std::uint64_t part = 0; part < bursts; ++part) {
    const std::uint64_t within = part == 0 ? 0 : mix_bits(replay.seed - part) % length;
    const std::uint64_t start = replay.first_tick() + 1 + (part * length + within) / bursts;
    chosen.add(start, start + std::min(burst_length, ticks) - 1);
  }
  return chosen;
}

class RatesCheck final : public Check {
 public:
  std::string_view name() const override { return "rates"; }

  std::string why_skipped(const CheckContext& context) const override {
    const Replay& replay = context.replay;
    if (!replay.simulation->has_frame) return "the simulation has no frame";
    if (replay.last_tick == replay.first_tick()) return "the log has no ticks";
    return rates_for(replay, context.options).empty() ? "the log ends before a frame" : "";
  }

  std::vector<Trial> trials(const CheckContext& context) const override {
    std::vector<Trial> trials;
    for (const Rate& rate : rates_for(context.replay, context.options)) {
      Trial& trial = trials.emplace_back(Trial{this, "at rate " + to_string(rate)});
      RunOptions& run = trial.setup.variation.run;
      (rate.is_below_one() ? run.burst_rate : run.rate) = rate;
      if (rate.is_below_one()) run.bursts = burst_ticks(context, rate);
      trial.suits_an_earlier_run = rate.is_sparse() && !context.options.thorough;
    }
    return trials;
  }
};

}  // namespace

const Check& rates_check() {
  static const RatesCheck check;
  return check;
}

}  // namespace reprise
