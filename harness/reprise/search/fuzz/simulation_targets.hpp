// The two fuzz targets that any plugged-in simulation has: its saves, and its inputs.
#pragma once

#include <reprise/search/fuzz/target.hpp>
#include <reprise/sim/adapter.hpp>

namespace reprise::fuzz {

/// A simulation to fuzz, and what its seed inputs are made from.
struct Subject {
  Simulation simulation;
  const Type* input = nullptr;  ///< Null if it takes none.
  const Type* state = nullptr;  ///< Null unless it is saved by its description.
  /// Seeds are played from each of these, and saved after these ticks, which ascend.
  std::vector<Json> configs{Json{}};
  std::vector<std::uint64_t> ages{0, 20, 200};
};

template <class Sim>
Subject subject_of() {
  Subject subject{simulation_of<Sim>()};
  if constexpr (requires { typename Sim::Input; }) subject.input = &type_of<typename Sim::Input>();
  if constexpr (detail::saves_by_description<Sim>) subject.state = &type_of<typename Sim::State>();
  return subject;
}

/// For a target of one's own: a new game with this config must play, with its bot, and then pass
/// `check`. Anything else is a finding.
void expect_playable(const Simulation& simulation, const Json& config);

/// NAME-save. An input is a save file or, where the simulation has its own `load`, the bytes for
/// that. What loads must save and load to the same hash, and then tick with `check` passing.
Target save_target(const Subject& subject);

/// An input is a log. One that is read must replay twice to one hash, with `check` passing.
Target log_target(std::string name, const std::vector<Subject>& subjects);

/// NAME-save and NAME-input for each that has a save, or takes inputs.
std::vector<Target> targets_of(const std::vector<Subject>& subjects);

}  // namespace reprise::fuzz
