#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/crash_guard.hpp>
#include <reprise/report/csv.hpp>
#include <reprise/report/text.hpp>
#include <reprise/run/corpus.hpp>
#include <reprise/run/save_output.hpp>
#include <reprise/save/restore.hpp>

namespace reprise {
namespace {

constexpr std::uint64_t usual_csv_rows = 50'000;

struct Ending final : RunObserver {
  bool saves = false;
  Hash hash{};
  SaveFile save;

  std::uint64_t next_stop(const Run& run, std::uint64_t) override { return run.last_tick(); }
  void on_stop(const Run& run) override {
    hash = Hasher{}.hash(run.instance());
    if (saves) save = run.save();
  }
};

struct SeriesWriter final : RunObserver {
  std::optional<std::uint64_t> rows;
  SeriesTable table;

  std::uint64_t next_stop(const Run& run, std::uint64_t tick) override {
    return Checkpoints(run.first_tick(), run.last_tick(), rows.value_or(usual_csv_rows))
        .next_from(tick);
  }
  void on_stop(const Run& run) override {
    Series series;
    run.instance().series(series);
    table.add_row(run.tick(), run.instance().label(run.tick()), series);
  }
};

class Breakpoint final : public RunObserver {
 public:
  explicit Breakpoint(std::string_view place)
      : tick_(parse_natural(place.substr(0, place.find(':')))) {
    if (place.find(':') != std::string_view::npos) system_ = place.substr(place.find(':') + 1);
  }

  std::uint64_t next_stop(const Run&, std::uint64_t tick) override {
    return tick < tick_ ? tick_ - 1 : never;
  }
  void on_stop(const Run&) override {
    is_armed_ = true;
    if (system_.empty()) hit();
  }
  bool watches_systems() const override { return is_armed_ || tick_ == 0; }
  void enter_system(const Run& run, const StepName& name) override {
    if (run.tick() != tick_) return;
    seen_.push_back(name.text);
    if (name.text == system_ || (tick_ == 0 && system_.empty())) hit();
  }

  void complain_if_missed() const {
    if (was_hit_) return;
    throw Error(seen_.empty() ? formatted("--break-at: the run has no such place in tick {}", tick_)
                              : formatted("--break-at: tick {} ran {}, and no {}", tick_,
                                          joined(seen_), in_quotes(system_)));
  }

 private:
  void hit() {
    was_hit_ = true;
    tell(formatted("stopping before tick {}{}{} (run this under a debugger, such as gdb --args)",
                   tick_, system_.empty() ? "" : ", system ", system_));
    break_into_debugger();
  }

  std::uint64_t tick_;
  std::string system_;
  std::vector<std::string> seen_;
  bool is_armed_ = false;
  bool was_hit_ = false;
};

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
        number_option(
            "--csv-rows", "N",
            formatted("At most this many evenly spaced rows (default {})", usual_csv_rows),
            series_.rows),
        text_option("--break-at", "TICK[:SYSTEM]", "Stop in the debugger there", break_at_),
        number_option("--timeout", "SECONDS",
                      "A tick that takes longer is a hang (default: no limit)", timeout_seconds_),
    };
  }

  ExitCode run(const Program& program) override {
    if (series_.rows && csv_.empty()) throw Error("--csv-rows needs --csv");
    std::optional<OutputFile> save;
    std::optional<OutputFile> csv;
    if (!save_.empty()) save.emplace(save_, FileKind::save);
    if (!csv_.empty()) csv.emplace(csv_, FileKind::csv);
    ending_.saves = save.has_value();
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

    observers.push_back(&ending_);  // Last, since a game's own save may change it.
    guard_against_crashes(nullptr, timeout_seconds_.value_or(0));
    if (const std::optional<RunFailure> failure = run_replay(replay, options_, observers)) {
      print(without_controls(formatted("FAILED    {}  {}\n", log_, to_string(*failure))));
      return ExitCode::diverged;
    }
    if (breakpoint) breakpoint->complain_if_missed();
    // The game may have changed folder, and the process that tries the save starts in ours.
    std::filesystem::current_path(start);
    if (save) write_proven_save(program, *save, std::move(ending_.save), timeout_seconds_);
    if (csv) csv->write(series_.table.to_csv());
    print(to_string(ending_.hash) + '\n');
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
  Ending ending_;
  SeriesWriter series_;
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<RunCommand>(); }

}  // namespace reprise
