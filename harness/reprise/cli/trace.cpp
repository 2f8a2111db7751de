#include <reprise/cli/command.hpp>
#include <reprise/cli/logs.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/crash_guard.hpp>

namespace reprise {
namespace {

class TraceCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"trace", "Print hashes, draws or state for a range of ticks",
            "This is how builds talk to each other. `diff A.trace B.trace` compares two.\n"
            "Example: trace game.replay.jsonl --from 410 --until 412 --steps --state > a.trace"};
  }

  Options options() override {
    Options all{log_argument(log_)};
    append(all, options_of(scope_));
    append(all, options_of(variation_));
    return all;
  }

  ExitCode run(const Program& program) override {
    std::FILE* output = reserve_standard_output();
    Replay replay = read_replay(program.simulations, log_);
    change_config(replay, variation_.settings);
    guard_against_crashes(output, scope_.timeout_seconds.value_or(default_timeout_seconds));
    const auto emit = [&](const std::string& line) { write_to(output, line); };
    return take_trace(replay, variation_, scope_, emit) ? ExitCode::same : ExitCode::diverged;
  }

 private:
  std::string log_;
  Scope scope_;
  Variation variation_;
};

}  // namespace

std::unique_ptr<Command> trace_command() { return std::make_unique<TraceCommand>(); }

}  // namespace reprise
