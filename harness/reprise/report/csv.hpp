// A simulation's series, the numbers that it names for plotting, as a file for `run --csv`.
#pragma once

#include <reprise/run/runner.hpp>
#include <reprise/sim/series.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace reprise {

/// A simulation's series as a table: a row for each tick added, a column for each name met.
class SeriesTable {
 public:
  void add_row(std::uint64_t tick, std::string label, const Series& series);

  /// Text that a spreadsheet would take for a formula is kept as text.
  std::string to_csv() const;

 private:
  struct Row {
    std::uint64_t tick;
    std::string label;
    std::vector<std::optional<double>> cells;
  };

  std::vector<std::string> names_;
  std::map<std::string, std::size_t> columns_;
  std::vector<Row> rows_;
};

/// Fills a table from a run, at evenly spaced ticks.
struct SeriesCollector final : RunObserver {
  static constexpr std::uint64_t usual_rows = 50'000;

  std::optional<std::uint64_t> most_rows;
  SeriesTable table;

  std::uint64_t next_stop(const Run& run, std::uint64_t tick) override;
  void on_stop(const Run& run) override;
};

}  // namespace reprise
