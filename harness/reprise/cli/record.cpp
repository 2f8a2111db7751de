#include <reprise/base/format.hpp>
#include <reprise/checks/record.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/platform/console.hpp>

#include <cstdint>
#include <memory>
#include <optional>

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
        text_option("SIM", "", "The simulation's name", options_.simulation).required(),
        number_option("--seed", "N", "The seed (default 1)", options_.seed),
        number_option("--ticks", "N", "How many ticks to run", ticks_).required(),
        flag("--bot", "Let the simulation's bot make the inputs", options_.with_bot),
        settings_option("--set", options_.settings),
        assets_option(options_.assets),
        text_option("--load", "SAVE", "Start from this save, with its seed and config",
                    options_.save),
        text_option("-o,--output", "LOG", "Where to write: NAME.replay.jsonl", options_.log)
            .required(),
        flag("--force", "Overwrite the log if it exists", options_.overwrites),
        timeout_option(options_.timeout_seconds),
    };
  }

  ExitCode run(const Program& program) override {
    options_.ticks = *ticks_;
    const Recorded recorded = record_log(program, options_);
    if (recorded.failure) {
      print(without_controls(formatted("FAILED    {}  {}\n  the log was kept, with no golden\n",
                                       options_.log, to_string(*recorded.failure))));
      return ExitCode::diverged;
    }
    print(formatted("recorded  {}  {}, {}  {}\n", options_.log, counted(options_.ticks, "tick"),
                    counted(recorded.input_count, "input"), to_string(recorded.hash)));
    return ExitCode::same;
  }

 private:
  RecordOptions options_;
  std::optional<std::uint64_t> ticks_;
};

}  // namespace

std::unique_ptr<Command> record_command() { return std::make_unique<RecordCommand>(); }

}  // namespace reprise
