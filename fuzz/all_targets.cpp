#include "fuzz/sampler.hpp"
#include "fuzz/targets.hpp"

#include <reprise/idle/simulation.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/search/fuzz/simulation_targets.hpp>
#include <reprise/world/scenario.hpp>
#include <reprise/world/simulation.hpp>

namespace reprise::fuzz {
namespace {

// A larger world runs the same code, too slowly to fuzz.
constexpr std::uint32_t most_provinces = 24;

struct SmallWorldSim : world::WorldSim {
  explicit SmallWorldSim(const Config& config) : WorldSim(config) {
    if (data().provinces > most_provinces) throw Error("too large a world to fuzz");
  }
};

std::vector<std::string> stored_seeds(std::string_view folder) {
  return read_seeds(std::filesystem::path(REPRISE_FUZZ_SEEDS) / folder);
}

Subject world_subject() {
  Subject subject = subject_of<SmallWorldSim>();
  subject.configs.clear();
  for (const std::string& config : stored_seeds("world-configs")) {
    subject.configs.push_back(parse_json_object(config, "config"));
  }
  subject.ages = {0, 360, 3000, 9000};
  return subject;
}

Subject idle_subject() {
  Subject subject = subject_of<idle::IdleSim>();
  subject.ages = {0, 600, 5000};
  return subject;
}

// An accepted data file must give a game that plays with its invariants whole.
template <class Sim>
void fuzz_data_file(std::string_view input) {
  const auto config_with_file = [&] {
    Json file = parse_json_object(input, "file", JsonSyntax::hand_written);
    if (!Sim::check_file(file)) throw Error("of another kind");
    const typename Sim::Config config{std::move(file)};
    [[maybe_unused]] const Sim accepts(config);
    return to_json(config);
  };
  if (const std::optional<Json> config = unless_refused(config_with_file)) {
    expect_playable(simulation_of<Sim>(), *config);
  }
}

Target with_stored_seeds(Target target) {
  target.seeds = [made = std::move(target.seeds), name = target.name] {
    std::vector<std::string> seeds = stored_seeds(name);
    if (made) {
      for (std::string& seed : made()) seeds.push_back(std::move(seed));
    }
    return seeds;
  };
  return target;
}

}  // namespace

std::vector<Target> all_targets() {
  const auto fuzz_spec = [](std::string_view input) {
    fuzz_economy_spec(input);
    fuzz_data_file<idle::IdleSim>(input);
  };
  std::vector<Target> targets{
      {"numbers", fuzz_numbers, {}, false},
      {"economy-spec", fuzz_spec},
      {"lattice-save", fuzz_lattice_save, {}, true, seal_lattice_save},
      {"golden", fuzz_golden},
      {"trace", fuzz_trace},
      log_target("log", {subject_of<SamplerSim>(), idle_subject(), world_subject()}),
      save_target(idle_subject()),
      {"scenario", fuzz_data_file<SmallWorldSim>},
      save_target(world_subject())};
  for (Target& target : targets) target = with_stored_seeds(std::move(target));
  return targets;
}

}  // namespace reprise::fuzz
