#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/describe/describe.hpp>
#include <reprise/platform/console.hpp>

namespace reprise {
namespace {

class DescribeCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"describe",
            "Write the code that shows a game's types and globals, from its debug information",
            "Example: describe build/libgame.a --type game::World --global 'g_*' -o fields.hpp"};
  }

  Options options() override {
    return {
        list_option("FILE", "", "Programs, libraries or object files, built with -g",
                    options_.files)
            .required(),
        list_option("--type", "NAME", "A struct or class, with all that it holds", options_.types),
        list_option("--global", "PATTERN",
                    "Globals by their name or their source file's; * is any text",
                    options_.globals),
        text_option("-o,--output", "FILE", "A new file to write (default: print it)", output_),
        text_option("--check", "FILE",
                    "Fail if the game has a member or a global that this file lacks", checked_)};
  }

  ExitCode run(const Program&) override {
    if (!checked_.empty()) return check();
    const DescriptionText made = describe(options_, std::filesystem::path(output_).parent_path());
    if (output_.empty()) {
      print(made.text);
    } else if (!create_or_match(output_, made.text)) {
      throw Error(formatted(
          "{}: not overwritten: it may hold your edits. --check says what it lacks", output_));
    }
    for (const std::string& gap : made.gaps) tell(gap);
    if (!output_.empty())
      tell(formatted("wrote {}, with {}", output_, counted(made.gaps.size(), "gap")));
    return ExitCode::same;
  }

 private:
  ExitCode check() const {
    if (!options_.types.empty() || !options_.globals.empty() || !output_.empty())
      throw Error("--check takes its types and globals from the file, and writes nothing");
    const std::vector<std::string> stale = stale_parts(options_.files, checked_);
    for (const std::string& part : stale)
      print(without_controls(formatted("STALE     {}: {}\n", checked_, part)));
    if (stale.empty()) print(formatted("ok        {}\n", checked_));
    return stale.empty() ? ExitCode::same : ExitCode::diverged;
  }

  DescribeOptions options_;
  std::string output_;
  std::string checked_;
};

}  // namespace

std::unique_ptr<Command> describe_command() { return std::make_unique<DescribeCommand>(); }

}  // namespace reprise
