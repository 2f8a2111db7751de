// Makes a failing log smaller by trial and error. It knows nothing of checks or builds: the caller
// gives a test that says how a candidate log fails.
#pragma once

#include <reprise/base/function_ref.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace reprise {

/// How a log fails.
struct Symptom {
  std::string kind;    ///< Failures of one kind count as the same fault.
  std::uint64_t tick;  ///< It had shown by this tick.
};

/// Says how a log fails, if it does.
using SymptomTest = FunctionRef<std::optional<Symptom>(const std::filesystem::path& log)>;

struct LogSize {
  std::uint64_t ticks = 0;
  std::uint64_t inputs = 0;
};

/// The result of shrinking.
struct Shrunk {
  std::string text;  ///< The smaller log.
  Symptom symptom;
  LogSize before;
  LogSize after;
  std::uint64_t tries = 0;  ///< How many candidate logs were tested.
};

/// Drops inputs, ticks at the end, and ticks between inputs, for as long as the log fails in the
/// same way. The result names its data files from `destination`, a folder. Throws Error if the log
/// does not fail.
Shrunk shrink(const std::filesystem::path& log, const std::filesystem::path& destination,
              SymptomTest test);

}  // namespace reprise
