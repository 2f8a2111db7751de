// What a program or library says about its own addresses: source lines, inlined calls and symbols.
#pragma once

#include <reprise/formats/origin.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace reprise {

struct CodeLine {
  SourceLine place;
  std::uint32_t function_line = 0;  ///< Where its function is declared, which moves with it.
};

struct Symbol {
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  std::string name;  ///< Mangled.
  /// As the source has it, and so the same for every compiler. It is filled in when first needed.
  mutable std::string plain_name{};
};

/// Each line of a source file that has code, with the columns that have.
using LinesWithCode = std::map<std::uint32_t, std::set<int>>;

/// Addresses are as the file has them, before it is loaded.
class DebugInfo {
 public:
  /// Throws Error if libdw is not installed. A file that cannot be read has nothing to say.
  explicit DebugInfo(const std::filesystem::path& file);
  ~DebugInfo();

  /// From the start of the first loaded part to the end of the last.
  std::uint64_t first_address() const;
  std::uint64_t end_address() const;

  /// Innermost first. Empty if the code has no debug information.
  std::vector<CodeLine> lines_at(std::uint64_t address);
  /// Of the units that `lines_at` has been asked about.
  const std::map<std::string, LinesWithCode>& files() const;
  /// Every source and header that went into it.
  const std::set<std::string>& sources();
  /// What compiled the code at this address, with its flags if it says.
  std::string producer_at(std::uint64_t address);

  const Symbol* symbol_at(std::uint64_t address) const;
  /// The function whose address the dynamic linker puts in this slot; empty if none.
  std::string import_at(std::uint64_t slot) const;

 private:
  struct Contents;
  std::unique_ptr<Contents> contents_;
};

}  // namespace reprise
