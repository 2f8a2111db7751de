// The one place where text becomes JSON. Every function throws Error with file, line and cause.
#pragma once

#include <reprise/base/error.hpp>
#include <reprise/base/function_ref.hpp>
#include <reprise/json/json.hpp>

#include <cstdint>
#include <string_view>

namespace reprise {

class JsonSyntaxError : public FileError {
 public:
  JsonSyntaxError(std::string_view file, std::uint32_t line, std::string_view cause);
  std::uint32_t line() const { return line_; }

 private:
  std::uint32_t line_;
};

enum class JsonSyntax {
  strict,
  hand_written,  ///< Allows comments and trailing commas.
};

/// Parses one value of any kind. A byte-order mark is skipped; a repeated key is an error.
Json parse_json(std::string_view text, std::string_view file,
                JsonSyntax syntax = JsonSyntax::strict);

/// The same, for a whole file, which must hold an object.
Json parse_json_object(std::string_view text, std::string_view file,
                       JsonSyntax syntax = JsonSyntax::strict);

/// Parses one object a line, skipping blank lines.
void parse_json_lines(std::string_view text, std::string_view file,
                      FunctionRef<void(Json&& line)> each);

}  // namespace reprise
