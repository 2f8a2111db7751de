// Says what lay at each address of a stepped process: which source line, variable or kind of memory.
#pragma once

#include <reprise/origin/debug_info.hpp>

#include <span>
#include <string_view>
#include <unordered_map>

namespace reprise {

/// One side's programs and libraries, which are read once for all its recordings.
using DebugInfos = std::map<std::string, std::unique_ptr<DebugInfo>>;

class ProgramMap {
 public:
  struct Mapping {
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    bool is_writable = false;
    std::string name;  ///< A file, "[heap]" or the like, or nothing.
  };

  /// A place in a global.
  struct Variable {
    std::string_view symbol;
    std::uint64_t offset = 0;
    friend bool operator==(const Variable&, const Variable&) = default;
  };

  /// `maps` is the text of /proc/self/maps.
  ProgramMap(std::string_view maps, DebugInfos& files);

  const Mapping* mapping_at(std::uint64_t address) const;
  bool is_in_a_file(std::uint64_t address) const { return module_at(address) != nullptr; }
  std::optional<Variable> variable_at(std::uint64_t address) const;
  std::string import_at(std::uint64_t slot) const;
  std::string producer_at(std::uint64_t address) const;

  /// The game's own lines at an instruction, innermost first. The system's headers and libraries and
  /// the harness have none. Code without debug information has its function, and line zero.
  std::span<const CodeLine> lines_at(std::uint64_t address);
  /// The game's own, whether or not they have code.
  std::set<std::string> sources() const;
  /// All that `lines_at` has given.
  std::vector<const CodeLine*> lines_so_far() const;
  /// Null for a file that no unit read so far has code from.
  const LinesWithCode* lines_with_code(const std::string& file) const;
  /// When the program or library with this source file's code was built.
  std::filesystem::file_time_type build_time_of(const std::string& file) const;

 private:
  struct Module {
    std::string path;
    std::uint64_t bias;  // What loading added to its addresses.
    DebugInfo* info;
  };

  const Module* module_at(std::uint64_t address) const;

  std::vector<Mapping> mappings_;
  std::vector<Module> modules_;
  std::unordered_map<std::uint64_t, std::vector<CodeLine>> lines_;
};

std::string demangled(std::string_view symbol);

}  // namespace reprise
