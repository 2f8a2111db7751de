#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/cli/logs.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/crash_guard.hpp>
#include <reprise/replay/bot.hpp>
#include <reprise/replay/config.hpp>
#include <reprise/replay/golden.hpp>

namespace reprise {
namespace {

class RecordCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"record", "Write a log and its golden",
            "Example: record world --seed 7 --ticks 3650 --bot --set scenario=small -o "
            "a.replay.jsonl"};
  }

  Options options() override {
    return {
        text_option("SIM", "", "The simulation's name", simulation_).required(),
        number_option("--seed", "N", "The seed (default 1)", seed_),
        number_option("--ticks", "N", "How many ticks to run", ticks_).required(),
        flag("--bot", "Let the simulation's bot make the inputs", with_bot_),
        settings_option("--set", settings_),
        text_option("--load", "SAVE", "Start from this save, with its seed and config", save_),
        text_option("-o,--output", "LOG", "Where to write: NAME.replay.jsonl", log_).required(),
        flag("--force", "Overwrite the log if it exists", force_),
        timeout_option(timeout_seconds_),
    };
  }

  ExitCode run(const Program& program) override {
    const Simulation& simulation = find_simulation(program.simulations, simulation_);
    if (!log_.ends_with(log_suffix)) {
      throw Error(
          formatted("{}: a log's name must end in {}, so that verify finds it", log_, log_suffix));
    }
    refuse_to_overwrite(log_, force_);
    const std::filesystem::path folder = std::filesystem::path(log_).parent_path();
    if (!folder.empty()) std::filesystem::create_directories(folder);
    LogHeader header = make_header(folder);
    Replay replay = Replay::begin(simulation, header, log_);
    if (*ticks_ > limits::ticks - replay.first_tick()) {
      throw Error(formatted("--ticks: the limit is {}", limits::ticks));
    }
    header.ticks = replay.last_tick = replay.first_tick() + *ticks_;

    guard_against_crashes(nullptr, 0);
    std::string text = to_line(header);
    // Either way a bad config or save is refused here, before anything is written.
    std::optional<RunFailure> failure =
        with_bot_ ? play_with_bot(replay, seed_.value_or(replay.seed),
                                  [&](std::uint64_t tick, const Json& input) {
                                    text += input_line(tick, input);
                                  })
                  : run_replay(replay, {.until = replay.first_tick()}, {});
    write_file(log_, text);
    Trace trace;
    if (!failure) {
      // From a fresh process, like every later replay.
      trace = own_side({}, program, log_).trace({.timeout_seconds = timeout_seconds_});
      failure = trace.end.failure;
    }
    if (failure) {
      print(formatted("FAILED    {}  {}\n  the log was kept, with no golden\n", log_,
                      to_string(*failure)));
      return ExitCode::diverged;
    }
    write_file(golden_path_of(log_), to_text(golden_of(trace)));
    print(formatted("recorded  {}  {}, {}  {}\n", log_, counted(*ticks_, "tick"),
                    counted(replay.timings.size(), "input"), to_string(trace.samples.back().hash)));
    return ExitCode::same;
  }

 private:
  LogHeader make_header(const std::filesystem::path& folder) const {
    if (!save_.empty() && !settings_.empty()) {
      throw Error("--set cannot go with --load: a save holds its own config");
    }
    LogHeader header{simulation_, seed_.value_or(1), {}, std::nullopt, {}};
    if (!save_.empty()) header.save = path_from(folder, save_);
    apply_settings(header.config, settings_, folder);
    return header;
  }

  std::string simulation_;
  std::optional<std::uint64_t> seed_;
  std::optional<std::uint64_t> ticks_;
  std::optional<std::uint64_t> timeout_seconds_;
  bool with_bot_ = false;
  std::vector<std::string> settings_;
  std::string save_;
  std::string log_;
  bool force_ = false;
};

}  // namespace

std::unique_ptr<Command> record_command() { return std::make_unique<RecordCommand>(); }

}  // namespace reprise
