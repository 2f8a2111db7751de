#include <reprise/world/geography.hpp>

namespace reprise::world {

Geography::Geography(std::uint32_t provinces) : cells_(provinces) {
  struct Step {
    int rows;
    int diagonals;
  };
  constexpr std::array<Step, most_neighbours> steps{
      {{-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}}};
  const int count = static_cast<int>(provinces);
  int width = 1;
  while (width * width < count) ++width;

  for (int index = 0; index < count; ++index) {
    Cell& cell = cells_[static_cast<ProvinceId>(index)];
    cell.row = static_cast<std::int16_t>(index / width);
    cell.diagonal = static_cast<std::int16_t>(index % width - cell.row / 2);
    for (const Step step : steps) {
      const int row = cell.row + step.rows;
      const int column = cell.diagonal + step.diagonals + row / 2;
      if (row < 0 || column < 0 || column >= width || row * width + column >= count) continue;
      cell.neighbours[cell.neighbour_count++] = static_cast<ProvinceId>(row * width + column);
    }
  }
}

}  // namespace reprise::world
