#include <reprise/run/bot.hpp>

#include <reprise/base/assert.hpp>

namespace reprise {

BotPlayer::BotPlayer(Replay& replay, Rng rng, OnInput on_input)
    : replay_(replay), rng_(rng), on_input_(std::move(on_input)) {
  REPRISE_ASSERT(replay.timings.empty());
}

std::uint64_t BotPlayer::next_stop(const Run& run, std::uint64_t tick) {
  return replay_.simulation->has_bot && tick < run.last_tick() ? tick : never;
}

void BotPlayer::on_stop(const Run& run) {
  run.instance().bot(rng_, [&](const Json& input) {
    replay_.add_input(run.tick() + 1, input);
    if (on_input_) on_input_(input_line(run.tick() + 1, input));
  });
}

}  // namespace reprise
