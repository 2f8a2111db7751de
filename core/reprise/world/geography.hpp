#pragma once

#include <reprise/world/ids.hpp>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>

namespace reprise::world {

/// The province graph: rows of hexagons. The seed decides what lies on it.
class Geography {
 public:
  static constexpr std::uint32_t most_neighbours = 6;

  Geography() = default;
  explicit Geography(std::uint32_t provinces);

  std::span<const ProvinceId> neighbours(ProvinceId province) const {
    const Cell& cell = cells_[province];
    return {cell.neighbours.data(), cell.neighbour_count};
  }

  /// In steps from neighbour to neighbour.
  int distance(ProvinceId from, ProvinceId to) const {
    const int rows = cells_[to].row - cells_[from].row;
    const int diagonals = cells_[to].diagonal - cells_[from].diagonal;
    return (std::abs(rows) + std::abs(diagonals) + std::abs(rows + diagonals)) / 2;
  }

 private:
  struct Cell {
    std::int16_t row;
    std::int16_t diagonal;
    std::uint8_t neighbour_count;
    std::array<ProvinceId, most_neighbours> neighbours;
  };
  Table<ProvinceId, Cell> cells_;
};

}  // namespace reprise::world
