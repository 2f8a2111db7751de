#include <reprise/base/format.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/crash_guard.hpp>
#include <reprise/run/file_check.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {
namespace {

class CheckCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"check",
            "Validate logs, goldens, saves, traces, bundles and a simulation's data files",
            {}};
  }

  Options options() override {
    return {list_option("FILE", "", "The files; each is named for what it is", files_).required(),
            timeout_option(timeout_seconds_)};
  }

  ExitCode run(const Program& program) override {
    guard_against_crashes(nullptr, timeout_seconds_.value_or(default_timeout_seconds));
    const std::filesystem::path start = std::filesystem::current_path();
    ExitCode code = ExitCode::same;
    for (const std::string& file : files_) {
      std::string line;
      try {
        // The game may have changed folder for an earlier file.
        const bool has_moved = std::filesystem::current_path() != start;
        line = formatted("ok        {}: {}\n", file,
                         check_file(program, has_moved ? (start / file).string() : file,
                                    acceptable_check_names()));
      } catch (const Error& error) {
        const std::string_view cause = error.what();
        line = formatted("ERROR     {}{}\n", cause.starts_with(file) ? "" : file + ": ", cause);
        code = ExitCode::bad_input;
      }
      print(without_controls(std::move(line)));
    }
    return code;
  }

 private:
  std::vector<std::string> files_;
  std::optional<std::uint64_t> timeout_seconds_;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace reprise
