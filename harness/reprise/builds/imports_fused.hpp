// Fused multiply-add instructions, found in what GNU's or LLVM's objdump prints.
#pragma once

#include <reprise/platform/process.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace reprise {

/// A function that holds at least one fused instruction.
struct FusedFunction {
  std::string member;  ///< Empty unless the file is an archive.
  std::string name;
  std::string mnemonic;  ///< Of the first.
};

struct FusedSearch {
  std::vector<FusedFunction> functions;
  std::uint64_t instruction_count = 0;
  std::string why_incomplete;  ///< Empty if all the code was read.
};

/// The objdump of the same toolchain: llvm-objdump-19 for llvm-nm-19.
CommandLine objdump_beside(const CommandLine& nm);

/// An objdump that is missing or fails is no error: the search is then incomplete.
FusedSearch find_fused(const std::filesystem::path& file, const CommandLine& objdump);

}  // namespace reprise
