#include <reprise/run/earlier_games.hpp>

#include <reprise/run/bot.hpp>

#include <algorithm>

namespace reprise {
namespace {

// The log's own inputs might make no sense in another game, so the bot plays.
void play_short_game(const Replay& replay, std::uint64_t seed, Json config,
                     const RunOptions& options) {
  constexpr std::uint64_t least_ticks = 64;
  const std::uint64_t ticks = replay.last_tick - replay.first_tick();
  Replay other{.path = replay.path,
               .simulation = replay.simulation,
               .seed = seed,
               .config = std::move(config),
               .assets = replay.assets,
               .last_tick = std::max(ticks / 8, std::min(ticks, least_ticks)),
               .inputs = replay.simulation->make_input_list()};
  BotPlayer bot(other, Rng(~seed));
  run_replay(other, options, {&bot});  // If that game throws, it has still left what it left.
}

void play_other_game(const Replay& replay, const OtherGame& game, const RunOptions& options) {
  try {
    const Simulations own(replay.simulation, 1);
    Json config = game.config_of.empty() ? Json() : read_replay(own, game.config_of).config;
    return play_short_game(replay, game.seed, std::move(config), options);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): that config is no fault of this log's.
  }
  try {
    play_short_game(replay, game.seed, replay.config, options);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a game may refuse a seed.
  }
}

}  // namespace

void play_earlier_games(const Replay& replay, const Variation& variation, const RunOptions& options,
                        TraceEnd& end) {
  RunOptions plain{.stack_fill = options.stack_fill, .time_sheet = options.time_sheet};
  if (variation.other_game) play_other_game(replay, *variation.other_game, plain);
  plain.rate = variation.earlier_rate;
  Hasher hasher;
  AtTicks hashes(variation.earlier_hashes.value_or(Ranges{}), [&](const Run& run) {
    if (!end.earlier_hashes.contains(run.tick())) {
      end.earlier_hashes[run.tick()] = hasher.hash(run.instance());
    }
  });
  for (std::uint64_t run = 0; run < variation.earlier_runs.value_or(0) && !end.failure; ++run) {
    end.failure = run_replay(replay, plain, {&hashes});
  }
}

}  // namespace reprise
