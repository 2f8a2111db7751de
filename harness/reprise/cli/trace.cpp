#include <reprise/base/output_file.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/crash_guard.hpp>
#include <reprise/run/take_trace.hpp>

namespace reprise {
namespace {

// A line at a time, so that a crash leaves the trace up to it. It stays open for the crash guard.
std::FILE* open_for_lines(const OutputFile& file) {
  file.write({});
  std::FILE* stream = std::fopen(file.path().string().c_str(), "ab");
  if (stream == nullptr) throw Error(file.name() + ": cannot be written");
  return stream;
}

class TraceCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"trace", "Print hashes, draws or state for a range of ticks",
            "This is how builds talk to each other. `diff A.trace B.trace` compares two.\n"
            "Example: trace game.replay.jsonl --from 410 --until 412 --steps --state -o a.trace"};
  }

  Options options() override {
    Options all{log_argument(log_),
                text_option("-o,--output", "FILE",
                            "Write the trace there, and not to standard output", output_)};
    append(all, arguments_.options());
    return all;
  }

  ExitCode run(const Program& program) override {
    std::optional<OutputFile> file;
    if (!output_.empty()) file.emplace(output_, FileKind::trace);
    Replay replay = read_replay(program.simulations, log_);
    change_config(replay, arguments_.settings());
    const TraceJob job = arguments_.to_job(*replay.simulation, all_disturbances(), all_probes());
    std::FILE* output = file ? open_for_lines(*file) : reserve_standard_output();
    guard_against_crashes(output, job.request.timeout_seconds.value_or(default_timeout_seconds));
    // One write for each line, unless it is long, since the crash guard may add its own at any
    // time.
    std::string held;
    const auto emit = [&](std::string_view part) {
      held += part;
      if (!part.ends_with('\n') && held.size() < most_bytes_in_memory) return;
      write_to(output, held);
      held.clear();
    };
    return take_trace(replay, job, emit) ? ExitCode::same : ExitCode::diverged;
  }

 private:
  std::string log_;
  std::string output_;
  TraceArguments arguments_;
};

}  // namespace

std::unique_ptr<Command> trace_command() { return std::make_unique<TraceCommand>(); }

}  // namespace reprise
