// The only file that includes CLI11, which is slow to compile.
#include <reprise/cli/parse.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/origin/budget.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/jobs.hpp>

#include <CLI/CLI.hpp>

namespace reprise {
namespace {

void add_to_parser(CLI::App& parser, const Option& option) {
  const auto set = [option](const std::string& value) {
    try {
      option.set(value);
    } catch (const Error& error) {
      throw Error(formatted("{}: {}", option.name, error.what()));
    }
  };
  if (option.value_name.empty() && option.name.starts_with('-')) {
    parser.add_flag_callback(option.name, [set] { set({}); }, option.help);
    return;
  }
  const CLI::callback_t set_each = [set](const CLI::results_t& values) {
    for (const std::string& value : values) set(value);
    return true;
  };
  CLI::Option* added = parser.add_option(option.name, set_each, option.help);
  added->type_name(option.value_name)->required(option.is_required);
  if (!option.repeats) return;
  added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (!option.name.starts_with('-')) added->expected(1, -1)->allow_extra_args();
}

Option jobs_option() {
  return {"-j,--jobs",
          "N",
          "How many replays or builds may run at once (default: one per core)",
          [](const std::string& value) {
            constexpr std::uint64_t most_jobs = 1024;
            const std::uint64_t jobs = parse_natural(value);
            if (jobs == 0 || jobs > most_jobs)
              throw Error(formatted("expected 1 to {}", most_jobs));
            set_jobs(static_cast<std::size_t>(jobs));
          },
          {}};
}

Option origin_budget_option() {
  return {"--origin-budget",
          "N",
          formatted("Millions of instructions that the search for a source line may step through "
                    "in one system (default {}; 0 for no search)",
                    default_origin_budget),
          [](const std::string& value) {
            if (parse_natural(value) > largest_origin_budget)
              throw Error(formatted("expected 0 to {}", largest_origin_budget));
            origin_budget() = parse_natural(value);
          },
          {}};
}

}  // namespace

Command* parse_command_line(const Program& program,
                            std::span<const std::unique_ptr<Command>> commands, int argc,
                            char** argv) {
  std::vector<std::string> simulations;
  for (const Simulation& each : program.simulations) simulations.emplace_back(each.name);
  CLI::App parser(
      "Replays a simulation, proves that it is deterministic, and says where it is not.",
      std::filesystem::path(program.name).filename().string());
  parser.set_version_flag("--version",
                          formatted("reprise {} ({})", REPRISE_VERSION, program.build()));
  parser.require_subcommand(0, 1);
  add_to_parser(parser, jobs_option());

  std::vector<std::pair<CLI::App*, Command*>> choices;
  std::vector<std::string_view> names;
  for (const std::unique_ptr<Command>& command : commands) {
    const CommandHelp help = command->help();
    CLI::App* choice = parser.add_subcommand(help.name, help.summary)->footer(help.more);
    choice->group("Commands");
    names.emplace_back(choice->get_name());
    choices.emplace_back(choice, command.get());
    // Only the command that was asked for pays for its options.
    if (std::find(argv + 1, argv + argc, help.name) == argv + argc) continue;
    for (const Option& option : command->options()) add_to_parser(*choice, option);
    add_to_parser(*choice, jobs_option());
    if (command->locates()) add_to_parser(*choice, origin_budget_option());
  }
  parser.footer(
      formatted("Simulations: {}\nExit status: 0 the same; 1 diverged, or a check failed; "
                "2 bad input or usage.",
                joined(simulations)));
  try {
    parser.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    print(formatted("{}\n", version.what()));
    return nullptr;
  } catch (const CLI::CallForHelp&) {
    print(parser.help());
    return nullptr;
  } catch (const CLI::ParseError& error) {
    if (parser.get_subcommands().empty() && argc > 1 && argv[1][0] != '-') {
      throw Error(
          formatted("unknown command {}; {}", in_quotes(argv[1]), suggestion(argv[1], names)));
    }
    throw Error(formatted("{} (see --help)", error.what()));
  }
  for (const auto& [choice, command] : choices) {
    if (choice->parsed()) return command;
  }
  throw Error("no command was given\n\n" + parser.help());
}

}  // namespace reprise
