#include <reprise/base/format.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/cli/reports.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/report/text.hpp>
#include <reprise/search/sweep.hpp>

#include <cstdint>
#include <memory>
#include <optional>

namespace reprise {
namespace {

class SweepCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"sweep", "Let the bot play many seeds under every check, and keep the failures",
            "Stop it at any time: the same command carries on, unless the game has changed.\n"
            "Example: sweep world --seeds 1..2000 --ticks 730 --set scenario=small"};
  }

  Options options() override {
    Options all{
        text_option("SIM", "", "The simulation's name", options_.simulation).required(),
        parsed_option("--seeds", "A..B", "The seeds to play", seeds_).required(),
        number_option("--ticks", "N", formatted("Ticks a seed (default {})", *ticks_), ticks_),
        settings_option("--set", options_.settings),
        assets_option(options_.assets),
        text_option("-o,--output", "FOLDER", "For failing logs and progress (default: sweep-SIM)",
                    options_.folder),
        number_option("--stop-after", "N", "Start no more seeds once this many have failed",
                      options_.most_failures),
    };
    append(all, options_of(options_.checks));
    append(all, reports_.options());
    all.push_back(shard_option(shard_));
    return all;
  }

  bool locates() const override { return true; }

  ExitCode run(const Program& program) override {
    reports_.open();
    options_.seeds = *seeds_;
    options_.ticks = *ticks_;
    options_.shard = shard_.value_or(Shard{});
    const auto [results, seed_count] = sweep_seeds(
        program, options_, [](const Verdict& failure) { print(to_text(failure, wants_colour())); });

    if (results.verdicts.size() < seed_count) {
      print(formatted("Stopped after {} of {}.\n", results.verdicts.size(),
                      counted(seed_count, "seed")));
    }
    print(summary_of(results));
    return reports_.publish(results);
  }

 private:
  SweepOptions options_;
  std::optional<SeedRange> seeds_;
  std::optional<std::uint64_t> ticks_ = options_.ticks;
  Reports reports_;
  std::optional<Shard> shard_;
};

}  // namespace

std::unique_ptr<Command> sweep_command() { return std::make_unique<SweepCommand>(); }

}  // namespace reprise
