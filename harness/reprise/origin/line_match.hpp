// Says which source line of one build is which of the other, though lines may have moved.
#pragma once

#include <reprise/origin/recording.hpp>

#include <set>

namespace reprise {

/// Index 0 is side a, and 1 is side b.
template <class T>
using BySide = std::array<T, 2>;

class LineMatch {
 public:
  LineMatch(BySide<const Recording*> sides, bool have_one_compiler);

  struct Facts {
    std::uint64_t id = 0;           ///< The same for a line and its counterpart.
    bool is_edited = false;         ///< Both sources can be read, and differ here.
    bool has_other_number = false;  ///< They differ only in their digits.
    bool is_unmatched = false;      ///< The other side has no code for it.
  };
  const Facts& facts(std::size_t side, const CodeLine& line) const;

  /// The line as b's source has it; none if it is not there.
  std::optional<SourceLine> in_b(const SourceLine& of_a) const;

  /// Whether each file that ran could be read, as both sides were built from it.
  bool has_all_sources() const { return has_all_sources_; }
  /// If so, the edits leave out whatever was not committed when that side was built.
  bool has_source_from_git() const { return has_source_from_git_; }

  struct Edit {
    std::size_t side = 1;  ///< It is b's line, unless only a has it.
    SourceLine place;      ///< It has a function if it lies in one that ran.
  };
  /// Whether or not they have code.
  const std::vector<Edit>& edits() const { return edits_; }

 private:
  struct File {
    BySide<std::string> paths;
    BySide<std::map<std::string, std::set<std::uint32_t>>> function_lines;
    /// Of each function that ran, by its first line: its name, and the last line that ran.
    BySide<std::map<std::uint32_t, std::pair<std::string, std::uint32_t>>> extents;
    /// For each side, lines that are known to match, with the other side's.
    BySide<std::map<std::uint32_t, std::uint32_t>> anchors;
    BySide<std::set<std::uint32_t>> edited;
  };

  void note(std::size_t side, const CodeLine& line);
  void match_renamed_files();
  void add_edits(const File& file);
  bool match_by_text(File& file);
  void match_by_code(File& file, bool have_one_compiler) const;

  BySide<const Recording*> sides_;
  std::map<std::string, File> files_;
  BySide<std::map<std::string, std::string>> names_;  // Of each path, in files_.
  std::vector<Edit> edits_;
  bool has_all_sources_ = true;
  bool has_source_from_git_ = false;
  mutable BySide<std::unordered_map<const CodeLine*, Facts>> facts_;
};

}  // namespace reprise
