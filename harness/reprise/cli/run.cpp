#include <reprise/base/format.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/crash_guard.hpp>
#include <reprise/report/csv.hpp>
#include <reprise/run/breakpoint.hpp>
#include <reprise/run/final_state.hpp>
#include <reprise/run/save_output.hpp>
#include <reprise/save/restore.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace reprise {
namespace {

class RunCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"run", "Replay a log once; the last line printed is the state hash", {}};
  }

  Options options() override {
    return {
        log_argument(log_),
        rate_option("--rate", options_.rate),
        number_option("--until", "TICK", "Stop after this tick", options_.until),
        text_option("--save", "FILE", "Save the last state", save_),
        text_option("--load", "FILE", "Start from this save, at its tick", load_),
        settings_option("--set", settings_),
        text_option("--csv", "FILE", "Write the simulation's series", csv_),
        number_option("--csv-rows", "N",
                      formatted("At most this many evenly spaced rows (default {})",
                                SeriesCollector::usual_rows),
                      series_.most_rows),
        text_option("--break-at", "TICK[:SYSTEM]", "Stop in the debugger there", break_at_),
        number_option("--timeout", "SECONDS",
                      "A tick that takes longer is a hang (default: no limit)", timeout_seconds_),
    };
  }

  ExitCode run(const Program& program) override {
    if (series_.most_rows && csv_.empty()) throw Error("--csv-rows needs --csv");
    std::optional<OutputFile> save;
    std::optional<OutputFile> csv;
    if (!save_.empty()) save.emplace(save_, FileKind::save);
    if (!csv_.empty()) csv.emplace(csv_, FileKind::csv);
    final_state_.saves = save.has_value();
    const std::filesystem::path start = std::filesystem::current_path();

    Replay replay = read_replay(program.simulations, log_);
    if (std::error_code error;
        save && replay.start && std::filesystem::equivalent(replay.start->file, save_, error)) {
      throw Error(formatted("{}: not overwritten: {} starts from it", save_, log_));
    }
    if (replay.was_cut) tell(formatted("{}: {}", log_, cut_log_notice(replay)));
    if (!load_.empty()) replay.start = read_save_file(load_);
    change_config(replay, settings_);
    std::vector<RunObserver*> observers;
    if (!csv_.empty()) {
      if (!replay.simulation->has_series) {
        throw Error(formatted("--csv: {} names no series; give it a series(state, out)",
                              replay.simulation->name));
      }
      observers.push_back(&series_);
    }
    std::optional<Breakpoint> breakpoint;
    if (!break_at_.empty()) observers.push_back(&breakpoint.emplace(break_at_));

    observers.push_back(&final_state_);
    guard_against_crashes(nullptr, timeout_seconds_.value_or(0));
    if (const std::optional<RunFailure> failure = run_replay(replay, options_, observers)) {
      print(without_controls(formatted("FAILED    {}  {}\n", log_, to_string(*failure))));
      return ExitCode::diverged;
    }
    if (breakpoint) breakpoint->complain_if_missed();
    // The game may have changed folder, and the process that tries the save starts in ours.
    std::filesystem::current_path(start);
    replay.start.reset();  // Windows cannot replace a file that is open.
    if (save) write_proven_save(program, *save, final_state_.save, timeout_seconds_);
    if (csv) csv->write(series_.table.to_csv());
    print(to_string(final_state_.hash) + '\n');
    return ExitCode::same;
  }

 private:
  std::string log_;
  RunOptions options_;
  std::string load_;
  std::string save_;
  std::optional<std::uint64_t> timeout_seconds_;
  std::vector<std::string> settings_;
  std::string csv_;
  std::string break_at_;
  FinalState final_state_;
  SeriesCollector series_;
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<RunCommand>(); }

}  // namespace reprise
