// Library functions whose results are not the same everywhere, found by name in compiled code.
#pragma once

#include <reprise/formats/result.hpp>
#include <reprise/platform/process.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

/// A symbol that compiled code uses and does not define.
struct Import {
  std::string object;  ///< The file, and the member if it is an archive.
  std::string symbol;  ///< Without the platform's decoration.
};

struct ImportList {
  std::vector<Import> imports;
  std::uint64_t symbol_count = 0;  ///< Of every kind, that `nm` listed.
};

/// What an object file or a library takes from elsewhere, according to `nm`. Throws Error, also
/// for code compiled for link-time optimisation, which lists no calls of libm yet, and for a
/// program that was linked statically.
ImportList list_imports(const std::filesystem::path& file, const CommandLine& nm);

/// Why a simulation must not use this symbol; empty if it may.
std::string_view why_varying(std::string_view symbol);

struct JudgedImports {
  Verdict verdict;  ///< A failed check for each varying import; or the error, if it is unreadable.
  std::uint64_t import_count = 0;
  std::uint64_t varying_count = 0;
};

/// Fails the file for each import that varies and is not `allowed`.
JudgedImports judge_imports(const std::string& file, const CommandLine& nm,
                            std::span<const std::string> allowed);

}  // namespace reprise
