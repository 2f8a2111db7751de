#include <reprise/cli/main.hpp>

#include <reprise/cli/command.hpp>
#include <reprise/cli/parse.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/process.hpp>

namespace reprise {

int run_command_line(Simulations simulations, int argc, char** argv) {
  try {
    const Program program{simulations, own_program(argv[0]), argv[0]};
    const std::array commands{
        record_command(),  run_command(),   verify_command(), bless_command(),
        trace_command(),   diff_command(),  bisect_command(), bisect_step_command(),
        shrink_command(),  sweep_command(), play_command(),   matrix_command(),
        imports_command(), merge_command(), check_command(),
    };
    Command* chosen = parse_command_line(program, commands, argc, argv);
    return static_cast<int>(chosen != nullptr ? chosen->run(program) : ExitCode::same);
  } catch (const std::exception& error) {
    tell(std::string("error: ") + error.what());
    return static_cast<int>(ExitCode::bad_input);
  }
}

}  // namespace reprise
