#include <reprise/replay/bot.hpp>

#include <reprise/base/format.hpp>

namespace reprise {
namespace {

using InputHandler = FunctionRef<void(std::uint64_t, const Json&)>;

class BotPlayer final : public RunObserver {
 public:
  BotPlayer(Replay& replay, std::uint64_t seed, InputHandler on_input)
      : replay_(replay), rng_(~seed), on_input_(on_input) {}

  std::uint64_t next_stop(const Run& run, std::uint64_t tick) override {
    return tick < run.last_tick() ? tick : never;
  }

  void on_stop(const Run& run) override {
    run.instance().bot(rng_, [&](const Json& input) {
      replay_.add_input(run.tick() + 1, input);
      on_input_(run.tick() + 1, input);
    });
  }

 private:
  Replay& replay_;
  Rng rng_;
  InputHandler on_input_;
};

}  // namespace

std::optional<RunFailure> play_with_bot(Replay& replay, std::uint64_t seed, InputHandler on_input) {
  if (!replay.simulation->has_bot) {
    throw Error(formatted("{} has no bot; give it a bot(state, rng) that returns inputs",
                          replay.simulation->name));
  }
  BotPlayer player(replay, seed, on_input);
  return run_replay(replay, {}, {&player});
}

}  // namespace reprise
