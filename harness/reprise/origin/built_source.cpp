#include <reprise/origin/built_source.hpp>

#include <reprise/base/files.hpp>
#include <reprise/platform/git.hpp>

#include <sys/stat.h>

#include <algorithm>
#include <cctype>

namespace reprise {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_source = 16 << 20;

std::string code_in(std::string_view line, bool& is_in_a_comment) {
  std::string code;
  bool is_in_a_string = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::string_view rest = line.substr(i);
    if (!is_in_a_string && rest.starts_with(is_in_a_comment ? "*/" : "/*")) {
      is_in_a_comment = !is_in_a_comment;
      ++i;
    } else if (is_in_a_comment) {
      continue;
    } else if (!is_in_a_string && rest.starts_with("//")) {
      break;
    } else if (rest.starts_with('\\') || (!is_in_a_string && rest.starts_with("'\""))) {
      code += line.substr(i++, 2);
    } else if (is_in_a_string || std::isspace(static_cast<unsigned char>(line[i])) == 0) {
      is_in_a_string ^= line[i] == '"';
      code += line[i];
    }
  }
  return code;
}

// Where lines have moved, the program's code falls on blanks, on comments and past their ends.
bool fits(const SourceText& text, const LinesWithCode& built) {
  const auto misfits = std::ranges::count_if(built, [&](const auto& each) {
    const auto& [line, columns] = each;
    return line > text.lines.size() || text.code[line - 1].empty() ||
           std::cmp_greater(*columns.rbegin(), text.lines[line - 1].size());
  });
  // A compiler misplaces a little of the code that it inlines.
  constexpr std::size_t lines_per_misfit = 50;
  return static_cast<std::size_t>(misfits) * lines_per_misfit <= built.size();
}

SourceText source_in_git(const fs::path& file, const fs::path& program) {
  struct stat status{};
  if (stat(program.c_str(), &status) != 0) return {};
  SourceText text(file_as_checked_out(file, status.st_mtime).value_or(""));
  text.is_from_git = true;
  return text;
}

}  // namespace

SourceText::SourceText(std::string_view text) {
  bool is_in_a_comment = false;
  for (const std::string& line : split_at('\n', std::string(text))) {
    lines.push_back(line.substr(0, line.find_last_not_of('\r') + 1));
    code.push_back(code_in(line, is_in_a_comment));
  }
}

bool is_as_built(const fs::path& file, const fs::path& program) {
  std::error_code error;
  return fs::file_size(file, error) <= largest_source &&
         fs::last_write_time(file, error) <= fs::last_write_time(program, error);
}

SourceText source_as_built(const fs::path& file, const fs::path& program,
                           const LinesWithCode* built) {
  if (is_as_built(file, program)) {
    try {
      return SourceText(read_file(file, largest_source));
    } catch (const Error&) {
      return {};
    }
  }
  SourceText text = source_in_git(file, program);
  return built == nullptr || fits(text, *built) ? text : SourceText();
}

}  // namespace reprise
