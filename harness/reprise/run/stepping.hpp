// The replay's side of the search for an origin: it loads the stepper that origin/ has put in a
// folder, carries out the order that lies beside it, and leaves the answer there.
#pragma once

#include <reprise/run/runner.hpp>

#include <filesystem>
#include <memory>
#include <vector>

namespace reprise {

class Stepping {
 public:
  virtual ~Stepping() = default;

  /// Adds one observer before the others and one after, so that theirs is no code that is stepped.
  virtual void surround(std::vector<RunObserver*>& observers) = 0;
};

/// It takes the process's draws for as long as it lives. Throws Error if the stepper cannot be
/// loaded.
std::unique_ptr<Stepping> start_stepping(const std::filesystem::path& folder);

}  // namespace reprise
