// Reads compiled code for what is not the same everywhere: library calls, and fused instructions.
#pragma once

#include <reprise/formats/result.hpp>
#include <reprise/platform/process.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace reprise {

struct ImportsOptions {
  CommandLine nm;
  CommandLine objdump;  ///< If empty, the one that goes with `nm`.
  /// Symbols, kinds of them, "fused", and functions that may hold fused instructions.
  std::vector<std::string> allowed;
};

struct JudgedImports {
  /// A failed check for each varying import and each function that fuses, and a skipped one if
  /// some code could not be disassembled. Or the error, if `nm` cannot tell what the file imports:
  /// code for link-time optimisation lists no calls of libm yet, and a static program has none
  /// left.
  Verdict verdict;
  std::uint64_t import_count = 0;
  std::uint64_t varying_count = 0;
};

/// Judges an object file or a library.
JudgedImports judge_imports(const std::string& file, const ImportsOptions& options);

}  // namespace reprise
