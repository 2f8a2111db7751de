// `rates`: frames only read the state, so the result is the same at any number of ticks per frame.
#include <reprise/checks/table.hpp>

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
      RunOptions run{.rate = rate};
      // Many frames after every tick would be slow, so they follow only the ticks that are hashed.
      if (rate.is_below_one()) run.frame_ticks = context.request.hash_ticks;
      trials.push_back({this, "at rate " + to_string(rate), {run}});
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
