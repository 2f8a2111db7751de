#include <reprise/builds/link_recipe.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/json/view.hpp>

#include <algorithm>
#include <array>

namespace reprise {
namespace {

namespace fs = std::filesystem;

bool has_word(const CommandLine& command, std::string_view word) {
  return std::find(command.begin(), command.end(), word) != command.end();
}

bool is_object_name(std::string_view word) {
  return word.ends_with(".o") || word.ends_with(".obj");
}

// CMake joins the tool's command with others by &&, and those, such as a project's POST_BUILD
// steps, must not run again. The tool's is the first to name both the output and an object.
CommandLine tool_command(const std::string& commands, const std::string& output) {
  const CommandLine words = split_command(commands);
  for (auto start = words.begin(); start != words.end();) {
    const auto end = std::find(start, words.end(), "&&");
    CommandLine command(start, end);
    if (has_word(command, output) && std::any_of(start, end, is_object_name)) return command;
    start = end == words.end() ? end : end + 1;
  }
  return {};
}

// These options make the linker write another file, which may be in the build folder.
CommandLine without_side_outputs(const CommandLine& command) {
  constexpr std::array<std::string_view, 5> options{",-Map", ",--Map", ",-map",
                                                    ",--dependency-file", ",--out-implib"};
  CommandLine kept;
  for (const std::string& word : command) {
    const std::string parts = ',' + word;
    const auto is_given = [&](std::string_view option) {
      return parts.find(option) != std::string::npos;
    };
    if (std::none_of(options.begin(), options.end(), is_given)) {
      kept.push_back(word);
    } else if (!kept.empty() && kept.back() == "-Xlinker") {
      kept.pop_back();
    }
  }
  return kept;
}

// A missing symbol is the usual trouble, and the lines before it say only where it is used.
std::string_view linkers_complaint(std::string_view errors) {
  constexpr std::size_t longest = 200;
  const std::size_t undefined = errors.find("undefined");
  const std::string_view line =
      errors.substr(0, errors.find('\n', undefined == std::string_view::npos ? 0 : undefined));
  const std::size_t start = undefined == std::string_view::npos ? 0 : undefined;
  return line.substr(start, longest);
}

}  // namespace

LinkRecipe::LinkRecipe(const fs::path& build_folder, const fs::path& program,
                       std::map<std::string, std::string> environment)
    : folder_(fs::absolute(build_folder)),
      environment_(std::move(environment)),
      program_(fs::absolute(program).lexically_relative(folder_).generic_string()) {
  if (!fs::exists(folder_ / "build.ninja")) throw Error("it takes builds that Ninja made");
  const Finished listed = run_process({{"ninja", "-t", "compdb", "-x"}, environment_, folder_});
  if (listed.status != 0) throw Error("ninja -t compdb failed in " + folder_.string());
  const Json steps = parse_json(listed.output.whole(), "the output of ninja -t compdb");
  std::map<std::string, JsonView> by_output;
  for (const JsonView step : JsonView(steps).elements()) {
    by_output.emplace(step["output"].string(), step);
  }
  const auto command_for = [&](const std::string& output) {
    const auto step = by_output.find(output);
    return step == by_output.end() ? CommandLine{}
                                   : tool_command(step->second["command"].string(), output);
  };
  const auto add_sources = [&](const CommandLine& command) {
    for (const std::string& word : command) {
      if (!is_object_name(word) || !by_output.contains(word)) continue;
      sources_[word] = (folder_ / by_output.at(word)["file"].string()).lexically_normal();
    }
  };
  link_command_ = without_side_outputs(command_for(program_));
  if (link_command_.empty()) throw Error("Ninja has no command that links " + program.string());
  add_sources(link_command_);
  for (const std::string& word : link_command_) {
    if (word.ends_with(".a")) add_sources(archive_commands_[word] = command_for(word));
  }
}

bool LinkRecipe::uses_libcxx() const { return has_word(link_command_, "-stdlib=libc++"); }

fs::path LinkRecipe::link(const fs::path& scratch, FilesByName replacements) const {
  const auto is_replaced = [&](const std::string& word) { return replacements.contains(word); };
  std::size_t archives = 0;
  for (const auto& [archive, command] : archive_commands_) {
    if (std::none_of(command.begin(), command.end(), is_replaced)) continue;
    replacements[archive] = fs::absolute(scratch) / formatted("{}.a", ++archives);
    run_in(scratch, command, replacements);
  }
  replacements[program_] = fs::absolute(scratch) / fs::path(program_).filename();
  run_in(scratch, link_command_, replacements);
  return replacements[program_];
}

void LinkRecipe::run_in(const fs::path& scratch, CommandLine command,
                        const FilesByName& replacements) const {
  for (std::string& word : std::span(command).subspan(1)) {
    std::error_code is_no_path;
    if (const auto replacement = replacements.find(word); replacement != replacements.end()) {
      word = replacement->second.string();
    } else if (fs::is_regular_file(folder_ / word, is_no_path)) {
      word = (folder_ / word).string();
    }
  }
  const Finished finished = run_process({command, environment_, scratch});
  if (finished.status == 0) return;
  throw Error(formatted("a mix of the two does not link ({})", linkers_complaint(finished.errors)));
}

}  // namespace reprise
