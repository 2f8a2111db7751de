#pragma once

#include <string>
#include <utility>
#include <vector>

namespace reprise {

/// The numbers that a simulation offers for CSV files and plots, as they stand at one tick.
struct Series {
  struct Point {
    std::string name;
    double value;
  };
  std::vector<Point> points;

  void add(std::string name, double value) { points.push_back({std::move(name), value}); }
};

}  // namespace reprise
