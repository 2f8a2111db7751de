// The file that `describe` writes, before it is text. There is a writer for C and one for C++.
#pragma once

#include <reprise/debug/debug_types.hpp>

#include <map>
#include <set>

namespace reprise {

/// Each block starts with this and its title, which is how a later check finds it.
inline constexpr std::string_view block_marker = "// Fields of ";
inline constexpr std::string_view globals_title = "the globals";
/// After the title of the globals, it leads to the patterns that chose them.
inline constexpr std::string_view patterns_marker = " that match: ";

/// The lines for one member, global or subclass.
struct DescribedPart {
  std::string mention;  ///< A block that has this word, even in a comment, knows of the part.
  std::string code;
};

struct DescribedBlock {
  std::string title;
  std::string opening;
  std::vector<DescribedPart> parts;
  std::string closing;
};

/// Each record that a pointer leads to, with the first such pointer.
using PointedTo = std::map<std::string, std::string>;

struct Description {
  std::vector<std::string> headers;  ///< The game's, each after those that it seems to need.
  std::string declarations;
  std::vector<DescribedBlock> blocks;
  std::vector<std::string> gaps;  ///< What is not covered, and why.

  void need_header(const std::string& file);
  void note_what_nothing_holds(const PointedTo& pointed_to, const std::set<std::string>& held);
  /// Notes the gap, and gives the comment that stands in the part's place.
  DescribedPart leave_out(const std::string& owner, const std::string& expression,
                          const std::string& reason);
};

struct DescribeSubject {
  DebugTypes& debug;
  std::vector<const DebugType*> types;
  std::vector<const DebugGlobal*> globals;
};

Description describe_in_c(const DescribeSubject& subject);
Description describe_in_cpp(const DescribeSubject& subject);

// What both writers ask.

/// A template's name, without its arguments. Any other as it is.
std::string title_of(const DebugType& record);
/// Why code in another file cannot show such a record or union; empty if it can.
std::string obstacle_to_record(const DebugType& record);
/// Why it cannot name the global; empty if it can.
std::string obstacle_to_global(const DebugGlobal& global);
/// The member that seems to tell one of these from another, or null.
const DebugMember* key_member_of(const DebugType& record);
/// The arrays, not among the subject's globals, of records that its pointers lead to.
std::vector<const DebugGlobal*> tables_for(const DescribeSubject& subject,
                                           const PointedTo& pointed_to);

}  // namespace reprise
