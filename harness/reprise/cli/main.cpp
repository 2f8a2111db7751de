#include <reprise/cli/main.hpp>

#include <reprise/cli/command.hpp>
#include <reprise/cli/parse.hpp>
#include <reprise/cli/reports.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/crash_guard.hpp>
#include <reprise/platform/own_program.hpp>

namespace reprise {
namespace {

std::uint64_t timeout_of(Command& command) {
  for (const Option& option : command.options()) {
    if (option.name == "--timeout" && !option.get().empty())
      return parse_natural(option.get().front());
  }
  return default_timeout_seconds;
}

}  // namespace

int run_command_line(Simulations simulations, int argc, char** argv) {
  ExitCode code = ExitCode::bad_input;
  bool is_parsed = false;
  std::uint64_t timeout = default_timeout_seconds;
  try {
    const Program program{simulations, own_program(argv[0]), argv[0]};
    const std::array commands{
        record_command(),  run_command(),    verify_command(), bless_command(),    trace_command(),
        diff_command(),    bisect_command(), shrink_command(), sweep_command(),    matrix_command(),
        imports_command(), merge_command(),  check_command(),  describe_command(),
    };
    Command* chosen = parse_command_line(program, commands, argc, argv);
    is_parsed = true;
    if (chosen != nullptr) timeout = timeout_of(*chosen);
    code = chosen != nullptr ? chosen->run(program) : ExitCode::same;
  } catch (const std::exception& error) {
    tell(std::string("error: ") + error.what());
    if (!is_parsed) Reports::withdraw_those_named({argv, static_cast<std::size_t>(argc)});
  }
  guard_the_exit(timeout);
  return static_cast<int>(code);
}

}  // namespace reprise
