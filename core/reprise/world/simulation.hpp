// The world as the harness sees it.
#pragma once

#include <reprise/base/error.hpp>
#include <reprise/base/tick.hpp>
#include <reprise/json/json.hpp>
#include <reprise/sim/series.hpp>
#include <reprise/world/commands.hpp>
#include <reprise/world/snapshot.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::world {

struct WorldConfig {
  /// "small", "standard", "large", or a scenario of one's own.
  Json scenario = "standard";
  /// These two override the scenario's.
  std::optional<Clearing> clearing;
  std::optional<Streams> streams;
};
BOOST_DESCRIBE_STRUCT(WorldConfig, (), (scenario, clearing, streams))

/// One tick is one day, and inputs are commands to the player's nation.
class WorldSim {
 public:
  static constexpr std::string_view name = "world";
  static constexpr std::array rates{"1", "7", "365", "1/60", "jitter"};
  using State = World;
  using Input = Command;
  using Config = WorldConfig;

  /// Throws Error for a bad scenario.
  explicit WorldSim(const Config& config = {});

  World create(std::uint64_t seed) const;
  World create(std::uint64_t seed, const Config& /*config*/) const { return create(seed); }
  Refusal apply(World& world, const Command& command) const;
  void tick(World& world, Tick& tick) const;
  void frame(World& world, double between);
  std::vector<Command> bot(const World& world, Rng& rng) const;
  Violation check(const World& world) const;
  void heal(World& world) const;
  void series(const World& world, Series& series) const;
  static std::string label(std::uint64_t tick);
  static std::optional<std::string> check_file(const Json& file);

  const GameData& data() const { return data_; }
  /// As of the last frame.
  const Snapshot& snapshot() const { return snapshots_.last(); }

 private:
  GameData data_;
  SnapshotTaker snapshots_;
};

}  // namespace reprise::world
