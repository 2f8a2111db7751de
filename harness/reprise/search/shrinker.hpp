#pragma once

#include <reprise/base/function_ref.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace reprise {

struct Symptom {
  std::string kind;    ///< Two failures are the same if this is.
  std::uint64_t tick;  ///< It had shown by this tick.
};

/// Says how a log fails, if it does.
using SymptomTest = FunctionRef<std::optional<Symptom>(const std::filesystem::path& log)>;

struct LogSize {
  std::uint64_t ticks = 0;
  std::uint64_t inputs = 0;
};

struct Shrunk {
  std::string text;  ///< The smaller log.
  Symptom symptom;
  LogSize before;
  LogSize after;
  std::uint64_t tries = 0;
};

/// Drops inputs, ticks at the end, and ticks between inputs, for as long as the log fails in the
/// same way. The result names its data files from `destination`, a folder. Throws Error if the log
/// does not fail.
Shrunk shrink(const std::filesystem::path& log, const std::filesystem::path& destination,
              SymptomTest test);

}  // namespace reprise
