// Says what lay at each address of a stepped process: which source line, variable or kind of
// memory.
#pragma once

#include <reprise/origin/built_source.hpp>
#include <reprise/run/side.hpp>

#include <span>
#include <string_view>
#include <unordered_map>

namespace reprise {

/// One side's programs, libraries and sources, which are read once for all its recordings.
struct BuildFiles {
  std::optional<Side::Sources> kept_sources;
  std::map<std::string, std::unique_ptr<DebugInfo>> programs;
  std::map<std::string, SourceText> texts;
};

class ProgramMap {
 public:
  struct Mapping {
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    bool is_writable = false;
    std::string name;  ///< A file, "[heap]" or the like, or nothing.
  };

  /// A place in a global, or in a function.
  struct Variable {
    std::string_view name;
    std::uint64_t offset = 0;
    const Symbol* symbol = nullptr;

    friend bool operator==(const Variable& a, const Variable& b) {
      return a.name == b.name && a.offset == b.offset;
    }
  };

  /// `maps` is the text of /proc/self/maps.
  ProgramMap(std::string_view maps, BuildFiles& files);

  const Mapping* mapping_at(std::uint64_t address) const;
  bool is_in_a_file(std::uint64_t address) const { return module_at(address) != nullptr; }
  std::optional<Variable> variable_at(std::uint64_t address) const;
  std::string import_at(std::uint64_t slot) const;
  std::string producer_at(std::uint64_t address) const;

  /// The game's own lines at an instruction, innermost first. The system's headers and libraries
  /// and the harness have none. Code without debug information has its function, and line zero.
  std::span<const CodeLine> lines_at(std::uint64_t address);
  /// The game's own, whether or not they have code.
  std::set<std::string> sources() const;
  /// All that `lines_at` has given.
  std::vector<const CodeLine*> lines_so_far() const;
  /// Null for a file that no unit read so far has code from.
  const LinesWithCode* lines_with_code(const std::string& file) const;
  /// Whether the file on disk is still the one that was built.
  bool is_as_built(const std::string& file) const;
  /// Empty if it cannot be had as it was built.
  const SourceText& source_text(const std::string& file) const;

 private:
  struct Module {
    std::string path;
    std::uint64_t bias;  // What loading added to its addresses.
    DebugInfo* info;
  };

  const Module* module_at(std::uint64_t address) const;
  const Module* module_built_from(const std::string& file) const;

  BuildFiles& files_;
  std::vector<Mapping> mappings_;
  std::vector<Module> modules_;
  std::unordered_map<std::uint64_t, std::vector<CodeLine>> lines_;
};

}  // namespace reprise
