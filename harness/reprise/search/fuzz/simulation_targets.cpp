#include <reprise/search/fuzz/simulation_targets.hpp>

#include <reprise/formats/config.hpp>
#include <reprise/run/bot.hpp>
#include <reprise/run/runner.hpp>
#include <reprise/save/restore.hpp>
#include <reprise/search/fuzz/example.hpp>

#include <algorithm>

namespace reprise::fuzz {
namespace {

// Enough to pass a week's end and a month's.
constexpr std::uint64_t ticks_played = 32;
constexpr std::uint64_t seed_of_seeds = 1;

Hash hash_of_state(Instance& instance) { return Hasher{}.hash(instance); }

void expect_sound(Instance& instance) {
  if (const Violation violation = instance.check()) fail("an invariant broke: " + *violation);
}

// A game with no inputs yet. The config is taken as it is, so no file is opened for it.
Replay new_replay(const Simulation& simulation, const Json& config, std::uint64_t ticks) {
  Replay replay =
      Replay::begin(simulation, {std::string(simulation.name), seed_of_seeds, {}, ticks}, "log");
  replay.config = config;
  return replay;
}

// Findings are grouped by their stack, which an exception loses once it is caught.
void play(const Replay& replay, std::initializer_list<RunObserver*> observers) {
  run_replay(replay, {.lets_exceptions_through = true}, observers);
}

SaveFile save_around(const Simulation& simulation, SavedState state, const Json& config = {}) {
  return {std::string(simulation.name),
          simulation.save_version,
          0,
          seed_of_seeds,
          config,
          std::move(state),
          "save"};
}

void fuzz_save(const Simulation& simulation, std::string_view input) {
  SaveFile save;
  std::unique_ptr<Instance> game;
  try {
    save = simulation.has_own_save
               ? save_around(simulation, SavedState::of_bytes(std::string(input)))
               : decode_save(StoredText::borrowing(input), "save", Checksum::while_loading);
    game = restore(simulation, save);
  } catch (const LoadError&) {
    return;
  }
  save.version = simulation.save_version;
  save.state = game->save({});
  const Hash loaded = hash_of_state(*game);
  game.reset();  // A game may allow only one.

  Replay replay = new_replay(simulation, {}, save.tick + ticks_played);
  replay.start = decode_save(encode_save(save), "the second save");
  AtTicks at_start(Ranges::only(save.tick), [&](const Run& run) {
    expect(hash_of_state(run.instance()) == loaded, "saving and loading changed the state's hash");
    run.instance().frame(0.5);
  });
  AtTicks along_the_way(Ranges::of(std::array{save.tick + 1, save.tick + 8, replay.last_tick}),
                        [](const Run& run) { expect_sound(run.instance()); });
  AtTicks at_end(Ranges::only(replay.last_tick), [&](const Run& run) {
    if (!simulation.has_advance) return;
    run.instance().advance(ticks_played * ticks_played);
    expect_sound(run.instance());
  });
  BotPlayer bot(replay, Rng(seed_of_seeds));
  play(replay, {&at_start, &along_the_way, &at_end, &bot});
}

std::vector<std::string> save_seeds(const Subject& subject) {
  const Simulation& simulation = subject.simulation;
  std::vector<std::string> seeds;
  for (const Json& config : subject.configs) {
    Replay replay = new_replay(simulation, config, subject.ages.empty() ? 0 : subject.ages.back());
    AtTicks saver(Ranges::of(subject.ages), [&](const Run& run) {
      const SaveFile save = run.save();
      if (!simulation.has_own_save) return seeds.push_back(encode_save(save));
      save.state.with_bytes([&](std::string_view bytes) { seeds.emplace_back(bytes); });
    });
    BotPlayer bot(replay, Rng(seed_of_seeds));
    play(replay, {&saver, &bot});
  }
  if (Rng rng(seed_of_seeds); subject.state != nullptr) {
    seeds.push_back(encode_save(
        save_around(simulation, example_of(*subject.state, rng), subject.configs.front())));
  }
  return seeds;
}

void seal_save(Json& document) {
  const JsonView root = document;
  const SaveFile save{root["sim"].string(),   static_cast<std::uint32_t>(root["version"].natural()),
                      root["tick"].natural(), root["seed"].natural(),
                      root["config"].json(),  root["state"].json()};
  document.set("checksum", to_string(checksum_of(save)));
}

// Empty if the config is refused.
std::optional<Hash> play_log(const Replay& replay) {
  Ranges checked = Ranges::only(replay.last_tick);
  for (const Replay::Timing& input : replay.timings) checked.add(input.tick);
  std::optional<Hash> hash;
  AtTicks checker(std::move(checked), [&](const Run& run) {
    expect_sound(run.instance());
    if (run.tick() == run.last_tick()) hash = hash_of_state(run.instance());
  });
  try {
    play(replay, {&checker});
  } catch (const ConfigError&) {
    return std::nullopt;
  }
  return hash;
}

void fuzz_log(Simulations simulations, std::string_view input) {
  Replay replay;
  try {
    // A fuzzer must not open whatever path it happens to spell.
    parse_log(
        input, "log",
        [](const LogHeader& header, JsonView line) {
          if (!header.save.empty() || !header.assets.empty() || names_a_file(header.config))
            line.fail("names a file");
        },
        [](std::uint64_t, JsonView) {});
    replay = parse_replay(simulations, input, "log");
  } catch (const Error&) {
    return;
  }
  replay.last_tick = std::min(replay.last_tick, ticks_played);
  if (const std::optional<Hash> first = play_log(replay)) {
    expect(play_log(replay) == first, "two replays of one log ended in different states");
  }
}

void add_log_seeds(const Subject& subject, std::vector<std::string>& seeds) {
  const Simulation& simulation = subject.simulation;
  Rng rng(seed_of_seeds);
  for (const Json& config : subject.configs) {
    const std::string header =
        to_line(LogHeader{std::string(simulation.name), seed_of_seeds, {}, ticks_played, config});
    seeds.push_back(header);
    Replay replay = new_replay(simulation, config, ticks_played);
    BotPlayer bot(replay, Rng(seed_of_seeds),
                  [&](const std::string& line) { seeds.back() += line; });
    play(replay, {&bot});
    for (int log = 0; log < 8 && subject.input != nullptr; ++log) {
      seeds.push_back(header);
      for (std::uint64_t tick = 1; tick < ticks_played; tick += 6) {
        seeds.back() += input_line(tick, example_of(*subject.input, rng));
      }
    }
  }
}

}  // namespace

void expect_playable(const Simulation& simulation, const Json& config) {
  constexpr std::uint64_t ticks = 40;
  constexpr std::uint64_t ticks_advanced = 3600;
  Replay replay = new_replay(simulation, config, ticks);
  AtTicks at_end(Ranges::only(ticks), [&](const Run& run) {
    if (simulation.has_advance) run.instance().advance(ticks_advanced);
    run.instance().frame(0.5);
    expect_sound(run.instance());
  });
  BotPlayer bot(replay, Rng(seed_of_seeds));
  play(replay, {&at_end, &bot});
}

Target save_target(const Subject& subject) {
  const Simulation& simulation = subject.simulation;
  Target target{std::string(simulation.name) + "-save",
                [simulation](std::string_view input) { fuzz_save(simulation, input); },
                [subject] { return save_seeds(subject); }, !simulation.has_own_save};
  if (target.is_json) target.seal = seal_save;
  return target;
}

Target log_target(std::string name, const std::vector<Subject>& subjects) {
  std::vector<Simulation> simulations;
  simulations.reserve(subjects.size());
  for (const Subject& subject : subjects) simulations.push_back(subject.simulation);
  return {std::move(name), [simulations](std::string_view input) { fuzz_log(simulations, input); },
          [subjects] {
            std::vector<std::string> seeds;
            for (const Subject& subject : subjects) add_log_seeds(subject, seeds);
            return seeds;
          }};
}

std::vector<Target> targets_of(const std::vector<Subject>& subjects) {
  std::vector<Target> targets;
  for (const Subject& subject : subjects) {
    if (subject.simulation.has_save) targets.push_back(save_target(subject));
    if (subject.input == nullptr) continue;
    targets.push_back(log_target(std::string(subject.simulation.name) + "-input", {subject}));
  }
  return targets;
}

}  // namespace reprise::fuzz
