// What a user interface shows of a world. Taking one changes nothing in the world.
#pragma once

#include <reprise/world/calendar.hpp>
#include <reprise/world/world.hpp>

#include <vector>

namespace reprise::world {

struct NationView {
  std::uint16_t rank;
  std::uint32_t provinces;
  std::uint32_t armies;
  std::uint32_t factory_levels;
  std::uint32_t techs;
  double people;
  double treasury;
  double unrest;
  double research;  ///< Projected to the frame's instant, like manpower.
  double manpower;
  std::optional<EntityId> war;
};

struct PlayerView {
  Budget budget;
  double treasury;
  std::uint8_t tax_percent;
  std::uint8_t tariff_percent;
  std::optional<PendingEvent> event;
};

struct Snapshot {
  Date date{};
  Table<NationId, NationView> nations;
  Table<GoodId, double> prices;
  Table<ProvinceId, NationId> owners;
  Table<ProvinceId, std::uint8_t> occupied;
  std::vector<Army> armies;
  std::vector<War> wars;
  std::optional<Crisis> crisis;
  PlayerView player{};
  std::vector<ChronicleLine> chronicle;
};

/// Keep one from frame to frame: it reuses its memory.
class SnapshotTaker {
 public:
  /// `between` is how far the frame lies towards the next day. Valid until the next call.
  const Snapshot& take(const World& world, const GameData& data, double between = 0);
  const Snapshot& last() const { return snapshot_; }

 private:
  Snapshot snapshot_;
  StockProjector projector_;
};

}  // namespace reprise::world
