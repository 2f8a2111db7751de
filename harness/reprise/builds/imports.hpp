// Library functions whose results are not the same everywhere, found by name in compiled code.
#pragma once

#include <reprise/platform/process.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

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

}  // namespace reprise
