// Traces, goldens and bundles are framed alike: a header line, a body of JSON lines, and an end
// line that shows the file to be whole. `kind` is one of those three words.
#pragma once

#include <reprise/base/function_ref.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/json/view.hpp>

#include <cstdint>
#include <string_view>

namespace reprise {

/// Throws Error unless a file's first line has the key `reprise_KIND`, with this version or an
/// earlier one.
void expect_format(JsonView header, std::string_view kind, std::uint64_t version);

class NoEndLine : public FileError {
 public:
  using FileError::FileError;
};

/// Reads a header line, a body, and a last line `{"end":...}`, whose `refused` must be ranges.
/// Throws Error, which is a NoEndLine once all the lines of a file that was cut short are read.
void parse_framed(const JsonText& text, std::string_view kind,
                  FunctionRef<void(JsonView)> on_header, FunctionRef<void(Json&&)> on_line,
                  FunctionRef<void(JsonView)> on_end,
                  std::optional<MemberTaker> taker = std::nullopt);

/// The lines that parse_framed reads, each with its newline: the header or a line of the body,
std::string framed_line(const Json& record);
/// and the last line.
std::string framed_end_line(Json end);

}  // namespace reprise
