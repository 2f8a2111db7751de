#include <reprise/run/misprediction.hpp>

#include <algorithm>

namespace reprise {
namespace {

// False if the bot had nothing to do. Most have nothing in most ticks, so it is asked several
// times.
bool apply_bots_input(const Simulation& simulation, Instance& game, Rng& rng) {
  constexpr int most_tries = 16;
  const std::unique_ptr<InputList> inputs = simulation.make_input_list();
  std::size_t count = 0;
  for (int tries = 0; tries < most_tries && count == 0; ++tries) {
    game.bot(rng, [&](const Json& input) {
      inputs->add(input);
      ++count;
    });
  }
  for (std::size_t i = 0; i < count; ++i) game.apply(inputs->at(i));
  return count > 0;
}

}  // namespace

void play_mispredicted(const Replay& replay, Instance& game, std::uint64_t tick,
                       FunctionRef<void()> before_tick) {
  const Simulation& simulation = *replay.simulation;
  Rng rng(mix_bits(replay.seed) ^ tick);
  const bool drops_inputs = rng.chance(0.25);
  const bool prefers_the_bot = rng.chance(0.5) || replay.timings.empty();
  const std::uint64_t last = std::min(replay.last_tick, tick + simulation.rollback_ticks);
  while (tick < last) {
    before_tick();
    const bool is_served =
        drops_inputs || (prefers_the_bot && apply_bots_input(simulation, game, rng));
    if (!is_served && !replay.timings.empty()) {
      game.apply(replay.inputs->at(rng.below(replay.timings.size())));
    }
    Tick wrong(++tick);
    game.tick(wrong);
  }
}

}  // namespace reprise
