#include <reprise/search/fuzz/simulation_targets.hpp>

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

// Not through the runner, which would catch an exception and lose the stack that findings are
// grouped by.
struct Player {
  const Simulation& simulation;
  std::unique_ptr<Instance> instance;
  std::uint64_t tick = 0;
  Rng bot_rng{seed_of_seeds};

  void run_tick() {
    Tick next(++tick);
    instance->tick(next);
  }

  // Gives the lines that a log would hold.
  std::string play_with_bot(std::uint64_t ticks) {
    std::string lines;
    for (const std::uint64_t last = tick + ticks; tick < last; run_tick()) {
      const std::unique_ptr<InputList> inputs = simulation.make_input_list();
      std::size_t count = 0;
      instance->bot(bot_rng, [&](Json&& input) {
        inputs->add(input);
        ++count;
        lines += input_line(tick + 1, input);
      });
      for (std::size_t i = 0; i < count; ++i) instance->apply(inputs->at(i));
    }
    return lines;
  }
};

Player new_game(const Simulation& simulation, const Json& config, std::uint64_t seed) {
  Player player{simulation, simulation.instantiate(config)};
  player.instance->create(seed);
  return player;
}

SaveFile save_around(const Simulation& simulation, Json state, const Json& config = {}) {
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
  Player player{simulation};
  try {
    save = simulation.has_own_save ? save_around(simulation, to_json(Bytes{std::string(input)}))
                                   : decode_save(input, "save");
    player.instance = restore(simulation, save);
  } catch (const LoadError&) {
    return;
  }
  player.tick = save.tick;
  save.version = simulation.save_version;
  save.state = player.instance->save();
  const Hash loaded = hash_of_state(*player.instance);
  player.instance.reset();  // A game may allow only one.
  player.instance = restore(simulation, decode_save(encode_save(save), "the second save"));
  expect(hash_of_state(*player.instance) == loaded, "saving and loading changed the state's hash");

  player.instance->frame(0.5);
  for (const std::uint64_t ticks : {std::uint64_t{1}, std::uint64_t{7}, ticks_played - 8}) {
    player.play_with_bot(ticks);
    expect_sound(*player.instance);
  }
  if (!simulation.has_advance) return;
  player.instance->advance(ticks_played * ticks_played);
  expect_sound(*player.instance);
}

std::vector<std::string> save_seeds(const Subject& subject) {
  const Simulation& simulation = subject.simulation;
  std::vector<std::string> seeds;
  for (const Json& config : subject.configs) {
    Player player = new_game(simulation, config, seed_of_seeds);
    for (const std::uint64_t age : subject.ages) {
      player.play_with_bot(age - player.tick);
      SaveFile save = save_around(simulation, player.instance->save(), config);
      save.tick = age;
      seeds.push_back(simulation.has_own_save ? from_json<Bytes>(save.state).data
                                              : encode_save(save));
    }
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

bool names_a_file(const Json& config) {
  if (const Json::Array* array = config.if_array()) {
    return std::any_of(array->begin(), array->end(), names_a_file);
  }
  const Json::Object* object = config.if_object();
  return object != nullptr &&
         (config.find("$file") != nullptr ||
          std::any_of(object->values().begin(), object->values().end(), names_a_file));
}

// Empty if the config is refused.
std::optional<Hash> play_log(const Replay& replay) {
  Player player{*replay.simulation};
  try {
    player.instance = new_game(*replay.simulation, replay.config, replay.seed).instance;
  } catch (const Error&) {
    return std::nullopt;
  }
  for (std::size_t next = 0; player.tick < std::min(replay.last_tick, ticks_played);) {
    const std::size_t first = next;
    for (; next < replay.timings.size() && replay.timings[next].tick == player.tick + 1; ++next) {
      player.instance->apply(replay.inputs->at(next));
    }
    player.run_tick();
    if (next != first) expect_sound(*player.instance);
  }
  expect_sound(*player.instance);
  return hash_of_state(*player.instance);
}

void fuzz_log(Simulations simulations, std::string_view input) {
  Replay replay;
  try {
    // A fuzzer must not open whatever path it happens to spell.
    parse_log(
        input, "log",
        [](const LogHeader& header, JsonView line) {
          if (!header.save.empty() || names_a_file(header.config)) line.fail("names a file");
        },
        [](std::uint64_t, JsonView) {});
    replay = parse_replay(simulations, input, "log");
  } catch (const Error&) {
    return;
  }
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
    seeds.push_back(header +
                    new_game(simulation, config, seed_of_seeds).play_with_bot(ticks_played));
    for (int log = 0; log < 8 && subject.input != nullptr; ++log) {
      seeds.push_back(header);
      for (std::uint64_t tick = 1; tick < ticks_played; tick += 6) {
        seeds.back() += input_line(tick, example_of(*subject.input, rng));
      }
    }
  }
}

}  // namespace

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
