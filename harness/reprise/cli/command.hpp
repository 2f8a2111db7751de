// The subcommands. Each has a file here, in which it declares its options, calls the folder of its
// subject, and prints. main.cpp lists them.
#pragma once

#include <reprise/cli/options.hpp>
#include <reprise/formats/result.hpp>
#include <reprise/run/option.hpp>
#include <reprise/run/program.hpp>

#include <memory>
#include <string>
#include <vector>

namespace reprise {

/// What `--help` says of a command. `more` follows the list of its options.
struct CommandHelp {
  std::string name;
  std::string summary;
  std::string more;
};

/// A subcommand. Its options write into its own members.
class Command {
 public:
  virtual ~Command() = default;

  virtual CommandHelp help() const = 0;
  virtual Options options() = 0;
  /// Whether it compares runs, and so may search for the source line at fault.
  virtual bool locates() const { return false; }
  /// Throws Error for bad input or usage.
  virtual ExitCode run(const Program& program) = 0;
};

std::unique_ptr<Command> record_command();
std::unique_ptr<Command> run_command();
std::unique_ptr<Command> verify_command();
std::unique_ptr<Command> bless_command();
std::unique_ptr<Command> trace_command();
std::unique_ptr<Command> diff_command();
std::unique_ptr<Command> bisect_command();
std::unique_ptr<Command> shrink_command();
std::unique_ptr<Command> sweep_command();
std::unique_ptr<Command> matrix_command();
std::unique_ptr<Command> imports_command();
std::unique_ptr<Command> merge_command();
std::unique_ptr<Command> check_command();
std::unique_ptr<Command> describe_command();

}  // namespace reprise
