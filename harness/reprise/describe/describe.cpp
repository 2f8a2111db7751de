#include <reprise/describe/describe.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/describe/description.hpp>
#include <reprise/formats/config.hpp>

#include <algorithm>
#include <cctype>
#include <map>
#include <sstream>

namespace reprise {
namespace {

// Only * is special.
bool matches_pattern(std::string_view pattern, std::string_view name) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == name;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  for (std::size_t rest = star; rest <= name.size(); ++rest) {
    if (matches_pattern(pattern.substr(star + 1), name.substr(rest))) return true;
  }
  return false;
}

std::vector<const DebugType*> records_titled(DebugTypes& debug, const std::string& title) {
  if (const DebugType* exact = debug.record_named(title)) return {exact};
  std::vector<const DebugType*> instances;
  const std::vector<std::string> names = debug.record_names();
  for (const std::string& name : names) {
    if (title_of({.name = name}) == title) instances.push_back(debug.record_named(name));
  }
  if (!instances.empty()) return instances;
  const auto scoped = std::ranges::find_if(
      names, [&](const std::string& each) { return each.ends_with("::" + title); });
  const std::vector<std::string_view> known(names.begin(), names.end());
  throw Error(formatted(
      "the debug information has no struct or class {}; {}", in_quotes(title),
      scoped != names.end() ? "did you mean " + *scoped + '?' : suggestion(title, known)));
}

DescribeSubject subject_in(DebugTypes& debug, const DescribeOptions& options) {
  if (!debug.has_debug_information())
    throw Error(
        formatted("{}: it has no debug information; build it with -g", joined(options.files)));
  DescribeSubject subject{debug};
  for (const std::string& name : options.types) {
    for (const DebugType* type : records_titled(debug, name)) {
      if (const std::string obstacle = obstacle_to_record(*type); !obstacle.empty())
        throw Error(formatted("{} cannot be described: {}", name, obstacle));
      subject.types.push_back(type);
    }
  }
  std::set<const DebugGlobal*> chosen;
  for (const std::string& pattern : options.globals) {
    bool has_matched = false;
    for (const DebugGlobal& global : debug.globals()) {
      const std::string file = std::filesystem::path(global.file).filename().string();
      if (global.is_constant ||
          (!matches_pattern(pattern, global.name) &&
           !(pattern.find('.') != std::string::npos && matches_pattern(pattern, file))))
        continue;
      has_matched = true;
      if (chosen.insert(&global).second) subject.globals.push_back(&global);
    }
    if (!has_matched)
      throw Error(formatted("no global that can change matches {}", in_quotes(pattern)));
  }
  return subject;
}

bool is_all_in_c(const DescribeSubject& subject) {
  return std::ranges::all_of(subject.types,
                             [&](const DebugType* each) { return subject.debug.is_in_c(*each); }) &&
         std::ranges::all_of(subject.globals, &DebugGlobal::is_in_c);
}

Description description_of(const DescribeSubject& subject) {
  return is_all_in_c(subject) ? describe_in_c(subject) : describe_in_cpp(subject);
}

std::string include_line(const std::string& header, const std::filesystem::path& folder) {
  constexpr std::string_view system = "/usr/include/";
  if (header.starts_with(system)) return formatted("#include <{}>\n", header.substr(system.size()));
  return formatted("#include \"{}\"\n", path_from(folder, header));
}

bool has_word(std::string_view text, std::string_view word) {
  const auto is_in_a_name = [&](std::size_t at) {
    return at < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; ++at) {
    if (!is_in_a_name(at - 1) && !is_in_a_name(at + word.size())) return true;
  }
  return false;
}

// C would quietly convert a member whose type has changed, as from int to float.
bool has_other_call(std::string_view block, std::string_view code) {
  const std::size_t open = code.find('(');
  if (!code.starts_with("reprise_") || code.find('\n') != std::string_view::npos) return false;
  return block.find(code.substr(open)) != std::string_view::npos &&
         block.find(code) == std::string_view::npos;
}

// The text of each block, by its title. This gives `options` what chose them.
std::map<std::string, std::string> blocks_in(const std::filesystem::path& file,
                                             DescribeOptions& options) {
  std::map<std::string, std::string> blocks;
  std::istringstream lines(read_file(file, limits::data_file_bytes));
  std::string title;
  for (std::string line; std::getline(lines, line);) {
    line.erase(line.find_last_not_of(" \t\r") + 1);
    const std::size_t start = line.find_first_not_of(" \t");
    if (start == std::string::npos || line.compare(start, block_marker.size(), block_marker) != 0) {
      blocks[title] += line + '\n';
      continue;
    }
    title = line.substr(start + block_marker.size());
    const std::size_t patterns = title.find(patterns_marker);
    if (patterns == std::string::npos) {
      options.types.push_back(title);
      continue;
    }
    std::istringstream words(title.substr(patterns + patterns_marker.size()));
    for (std::string word; words >> word;) options.globals.push_back(word);
    title = globals_title;
  }
  if (title.empty())
    throw Error(formatted("{}: it has no line that starts \"{}\", so describe did not write it",
                          file.string(), block_marker));
  return blocks;
}

}  // namespace

DescriptionText describe(const DescribeOptions& options, const std::filesystem::path& folder) {
  if (options.types.empty() && options.globals.empty())
    throw Error("say what to describe, with --type or --global");
  DebugTypes debug(options.files);
  const DescribeSubject subject = subject_in(debug, options);
  Description made = description_of(subject);
  std::string text =
      "// Shows the game's state to Reprise. `describe` wrote this, and it is yours to edit. To "
      "leave a\n"
      "// member out, put its line in a comment. Keep the comment above each function: `describe "
      "--check`\n"
      "// goes by those.\n#pragma once\n\n";
  text += is_all_in_c(subject) ? "#include <reprise/reprise.h>\n\n"
                               : "#include <reprise/state/fields.hpp>\n\n";
  for (const std::string& header : made.headers) text += include_line(header, folder);
  if (!made.declarations.empty()) text += '\n' + made.declarations;
  for (const DescribedBlock& block : made.blocks) {
    text += formatted("\n{}{}", block_marker, block.title);
    if (block.title == globals_title)
      text += std::string(patterns_marker) + joined(options.globals, " ");
    text += '\n' + block.opening;
    for (const DescribedPart& part : block.parts)
      text += "  " + replaced(part.code, "\n", "\n  ") + '\n';
    text += block.closing;
  }
  std::set<std::string> said;
  std::erase_if(made.gaps, [&](const std::string& gap) { return !said.insert(gap).second; });
  return {std::move(text), std::move(made.gaps)};
}

std::vector<std::string> stale_parts(const std::vector<std::string>& files,
                                     const std::filesystem::path& description) {
  DescribeOptions options{files};
  const std::map<std::string, std::string> blocks = blocks_in(description, options);
  DebugTypes debug(files);
  std::vector<std::string> stale;
  for (const DescribedBlock& block : description_of(subject_in(debug, options)).blocks) {
    // One that is not there was left out with the member that leads to it, or that member is new.
    const auto kept = blocks.find(block.title);
    if (kept == blocks.end()) continue;
    for (const auto& [mention, code] : block.parts) {
      const bool is_known = has_word(kept->second, mention);
      if (is_known && !has_other_call(kept->second, code)) continue;
      stale.push_back(formatted("{} of {} {}:\n    {}", mention, block.title,
                                is_known ? "has another type now" : "is new",
                                replaced(code, "\n", "\n    ")));
    }
  }
  return stale;
}

}  // namespace reprise
