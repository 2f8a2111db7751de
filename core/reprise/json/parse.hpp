// From text to a tree, for the small files that people write. Every function throws Error with
// file, line and cause. A byte-order mark is skipped, and a repeated key is an error.
#pragma once

#include <reprise/base/function_ref.hpp>
#include <reprise/json/json.hpp>
#include <reprise/json/reader.hpp>

#include <string_view>

namespace reprise {

/// Parses one value of any kind.
Json parse_json(std::string_view text, std::string_view file,
                JsonSyntax syntax = JsonSyntax::strict);
Json parse_json(const JsonText& text, JsonSyntax syntax = JsonSyntax::strict);

/// The same, for a whole file, which must hold an object.
Json parse_json_object(std::string_view text, std::string_view file,
                       JsonSyntax syntax = JsonSyntax::strict);

/// The reader's next value.
Json read_tree(JsonReader& reader);
/// The same, but of a large value only enough to show the first hundred letters of its text.
Json read_start_of_tree(JsonReader& reader);

/// Is asked about each member of an object, with the reader before its value. It may take a large
/// value from the reader itself, and give a small one to stand in its place in the tree. `depth`
/// is 1 for a member of the outermost object.
using MemberTaker = FunctionRef<std::optional<Json>(JsonReader& reader, std::size_t depth)>;

/// Parses one object a line, skipping blank lines.
void parse_json_lines(std::string_view text, std::string_view file,
                      FunctionRef<void(Json&& line)> each);
void parse_json_lines(const JsonText& text, FunctionRef<void(Json&& line)> each,
                      std::optional<MemberTaker> taker = std::nullopt);

}  // namespace reprise
