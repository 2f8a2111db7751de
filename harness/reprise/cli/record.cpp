#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/output_file.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/compare/evidence.hpp>
#include <reprise/formats/config.hpp>
#include <reprise/formats/golden.hpp>
#include <reprise/platform/cleanup.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/report/text.hpp>
#include <reprise/run/new_game.hpp>

#include <algorithm>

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
    if (with_bot_ && !simulation.has_bot) {
      throw Error(formatted("{} has no bot; give it a bot(state, rng) that returns inputs",
                            simulation.name));
    }
    const OutputFile log(log_, FileKind::log, force_ ? Replaces::anything : Replaces::nothing);
    const OutputFile golden(golden_path_of(log_), FileKind::golden);
    const std::filesystem::path folder = std::filesystem::path(log_).parent_path();
    if (!folder.empty()) std::filesystem::create_directories(folder);

    LogHeader header = make_header(folder);
    const std::uint64_t first_tick = Replay::begin(simulation, header, log_).first_tick();
    if (*ticks_ > limits::ticks - first_tick) {
      throw Error(formatted("--ticks: the limit is {}", limits::ticks));
    }
    // With no bot the game is only created, so that a bad config is refused before anything is
    // written.
    header.ticks = first_tick + (with_bot_ ? *ticks_ : 0);
    const PlayedGame played =
        play_new_game(program, {header, folder, log_, seed_, timeout_seconds_});
    header.ticks = first_tick + *ticks_;
    write_uninterrupted(log, to_line(header) + played.inputs);

    // From a fresh process, like every later replay.
    const Trace trace =
        played.trace.end.failure
            ? played.trace
            : own_side({}, program, log.path()).trace({.timeout_seconds = timeout_seconds_});
    if (trace.end.failure) {
      if (golden.is_taken()) std::filesystem::remove(golden.path());  // It was the old log's.
      print(without_controls(formatted("FAILED    {}  {}\n  the log was kept, with no golden\n",
                                       log_, to_string(*trace.end.failure))));
      return ExitCode::diverged;
    }
    expect_some_field(trace);
    write_uninterrupted(golden, to_text(golden_of(trace)));
    print(formatted("recorded  {}  {}, {}  {}\n", log_, counted(*ticks_, "tick"),
                    counted(std::count(played.inputs.begin(), played.inputs.end(), '\n'), "input"),
                    to_string(trace.samples.back().hash)));
    return ExitCode::same;
  }

 private:
  LogHeader make_header(const std::filesystem::path& folder) const {
    if (!save_.empty() && !settings_.empty()) {
      throw Error("--set cannot go with --load: a save holds its own config");
    }
    if (!save_.empty() && seed_ && !with_bot_) {
      throw Error(
          "--seed cannot go with --load, unless it is for --bot: a save holds its own seed");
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
