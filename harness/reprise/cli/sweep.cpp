#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/cli/reports.hpp>
#include <reprise/formats/config.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/platform/loaded_code.hpp>
#include <reprise/report/text.hpp>
#include <reprise/search/sweep_journal.hpp>

#include <atomic>

namespace reprise {
namespace {

namespace fs = std::filesystem;

/// "1..1000", or one seed.
struct SeedRange {
  std::uint64_t first = 0;
  std::uint64_t last = 0;

  static SeedRange parse(std::string_view text) {
    const std::size_t dots = text.find("..");
    const std::string_view last = dots == std::string_view::npos ? text : text.substr(dots + 2);
    const SeedRange range{parse_natural(text.substr(0, dots)), parse_natural(last)};
    if (range.first <= range.last) return range;
    throw Error(formatted("expected A..B with A no more than B, found {}", in_quotes(text)));
  }

  friend std::string to_string(const SeedRange& range) {
    return formatted("{}..{}", range.first, range.last);
  }

  std::vector<std::uint64_t> part(Shard shard) const {
    constexpr std::uint64_t most = 100'000;  // Their results must fit in one file.
    if ((last - first) / shard.count >= most) {
      throw Error(formatted("--seeds: the limit is {} at a time; split them with --shard", most));
    }
    std::vector<std::uint64_t> seeds;
    if (shard.number - 1 > last - first) return seeds;
    seeds.push_back(first + shard.number - 1);
    while (last - seeds.back() >= shard.count) seeds.push_back(seeds.back() + shard.count);
    return seeds;
  }
};

class SweepCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"sweep", "Let the bot play many seeds under every check, and keep the failures",
            "Stop it at any time: the same command carries on, unless the game has changed.\n"
            "Example: sweep world --seeds 1..2000 --ticks 730 --set scenario=small"};
  }

  Options options() override {
    Options all{
        text_option("SIM", "", "The simulation's name", sweep_.header.sim).required(),
        parsed_option("--seeds", "A..B", "The seeds to play", seeds_).required(),
        number_option("--ticks", "N", formatted("Ticks a seed (default {})", *ticks_), ticks_),
        settings_option("--set", settings_),
        text_option("-o,--output", "FOLDER", "For failing logs and progress (default: sweep-SIM)",
                    folder_),
        number_option("--stop-after", "N", "Start no more seeds once this many have failed",
                      most_failures_),
    };
    append(all, options_of(sweep_.options));
    append(all, reports_.options());
    all.push_back(shard_option(shard_));
    return all;
  }

  ExitCode run(const Program& program) override {
    reports_.open();
    sweep_.options.expect_consistent();
    sweep_.options.leave_out_golden("sweep");
    Results results;
    results.command = "sweep";
    results.shard = shard_.value_or(Shard{});
    results.coverage = describe_coverage(sweep_.options);
    const std::vector<std::uint64_t> seeds = seeds_->part(results.shard);
    const Hash work = prepare(program);
    results.job = chain(work, hash_bytes(to_string(*seeds_)));
    results.program = digest_of_program(program.path);
    SweepJournal journal(journal_path(program, work, results.shard), results.program);
    if (!journal.drop_stale(program, sweep_, seeds)) {
      tell("starting afresh: the game does not play as it did when the earlier seeds were swept");
    }
    play_the_rest(program, seeds, journal);
    for (const std::uint64_t seed : seeds) {
      const auto done = journal.done().find(seed);
      if (done != journal.done().end()) results.verdicts.push_back(done->second.verdict);
    }
    if (results.verdicts.size() < seeds.size()) {
      print(formatted("Stopped after {} of {}.\n", results.verdicts.size(),
                      counted(seeds.size(), "seed")));
    }
    print(summary_of(results));
    return reports_.publish(results);
  }

 private:
  // Gives a hash of all that decides a seed's verdict, but for the program.
  Hash prepare(const Program& program) {
    const Simulation& simulation = find_simulation(program.simulations, sweep_.header.sim);
    if (*ticks_ == 0 || *ticks_ > limits::ticks) {
      throw Error(formatted("--ticks: expected 1 to {}", limits::ticks));
    }
    if (most_failures_ == 0) throw Error("--stop-after: expected 1 or more");
    if (!simulation.has_bot)
      tell(formatted("{} has no bot, so no log has inputs", simulation.name));
    sweep_.folder = folder_.empty() ? "sweep-" + sweep_.header.sim : folder_;
    sweep_.header.ticks = ticks_;
    fs::create_directories(sweep_.folder);
    apply_settings(sweep_.header.config, settings_, sweep_.folder);
    Replay replay = Replay::begin(simulation, sweep_.header, sweep_.folder / "--set");
    replay.last_tick = *ticks_;
    return chain(replay.digest(), sweep_.options.digest());
  }

  // Each kind of sweep, by each program, has a file of its own.
  fs::path journal_path(const Program& program, Hash work, Shard shard) const {
    const Hash timeout{sweep_.options.timeout_seconds.value_or(default_timeout_seconds)};
    const Hash name = chain(chain(work, timeout), hash_bytes(program.path));
    return sweep_.folder / formatted("{}-{:.8}-{}-of-{}.progress", sweep_.header.sim,
                                     to_string(name), shard.number, shard.count);
  }

  void play_the_rest(const Program& program, const std::vector<std::uint64_t>& seeds,
                     SweepJournal& journal) const {
    std::atomic<std::uint64_t> failures = 0;
    const auto show = [&](const Verdict& verdict) {
      if (verdict.exit_code() == ExitCode::same) return;
      ++failures;
      print(to_text(verdict, wants_colour()));
    };
    std::vector<std::uint64_t> rest;
    for (const std::uint64_t seed : seeds) {
      const auto done = journal.done().find(seed);
      if (done != journal.done().end()) show(done->second.verdict);
      if (done == journal.done().end()) rest.push_back(seed);
    }
    if (rest.size() < seeds.size()) {
      tell(formatted("carrying on: {} of {} were done", seeds.size() - rest.size(),
                     counted(seeds.size(), "seed")));
    }
    ProgressBar progress("seeds", rest.size());
    for_each_job(rest.size(), [&](std::size_t index) {
      if (failures >= most_failures_.value_or(never)) return;
      const SweptSeed swept = sweep_seed(program, sweep_, rest[index]);
      if (swept.verdict.exit_code() == ExitCode::bad_input) {
        throw Error(formatted("seed {}: {}", swept.seed, swept.verdict.problem()));
      }
      journal.add(swept);
      show(swept.verdict);
      progress.advance();
    });
  }

  Sweep sweep_;
  std::optional<SeedRange> seeds_;
  std::optional<std::uint64_t> ticks_ = 1000;
  std::vector<std::string> settings_;
  std::string folder_;
  std::optional<std::uint64_t> most_failures_;
  Reports reports_;
  std::optional<Shard> shard_;
};

}  // namespace

std::unique_ptr<Command> sweep_command() { return std::make_unique<SweepCommand>(); }

}  // namespace reprise
