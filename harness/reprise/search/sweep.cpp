#include <reprise/search/sweep.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/formats/config.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/platform/loaded_code.hpp>
#include <reprise/search/sweep_journal.hpp>

#include <atomic>
#include <filesystem>

namespace reprise {
namespace {

namespace fs = std::filesystem;

class Sweeper {
 public:
  Sweeper(const Program& program, const SweepOptions& options,
          FunctionRef<void(const Verdict&)> on_failure)
      : program_(program),
        options_(options),
        on_failure_(on_failure),
        sweep_{{options.simulation}, options.checks} {}

  Swept run() {
    sweep_.options.expect_consistent();
    sweep_.options.leave_out_golden("sweep");
    Results results;
    results.command = "sweep";
    results.shard = options_.shard;
    results.coverage = describe_coverage(sweep_.options);
    const std::vector<std::uint64_t> seeds = options_.seeds.part(results.shard);
    const Hash work = prepare();
    results.job = chain(work, hash_bytes(to_string(options_.seeds)));
    results.program = digest_of_program(program_.path);
    SweepJournal journal(journal_path(work, results.shard), results.program);
    if (!journal.drop_stale(program_, sweep_, seeds)) {
      tell("starting afresh: the game does not play as it did when the earlier seeds were swept");
    }
    play_the_rest(seeds, journal);
    for (const std::uint64_t seed : seeds) {
      const auto done = journal.done().find(seed);
      if (done != journal.done().end()) results.verdicts.push_back(done->second.verdict);
    }
    return {std::move(results), seeds.size()};
  }

 private:
  // Gives a hash of all that decides a seed's verdict, but for the program.
  Hash prepare() {
    const Simulation& simulation = find_simulation(program_.simulations, sweep_.header.sim);
    if (options_.ticks == 0 || options_.ticks > limits::ticks) {
      throw Error(formatted("--ticks: expected 1 to {}", limits::ticks));
    }
    if (options_.most_failures == 0) throw Error("--stop-after: expected 1 or more");
    if (!simulation.has_bot)
      tell(formatted("{} has no bot, so no log has inputs", simulation.name));
    sweep_.folder = options_.folder.empty() ? "sweep-" + sweep_.header.sim : options_.folder;
    sweep_.header.ticks = options_.ticks;
    fs::create_directories(sweep_.folder);
    apply_settings(sweep_.header.config, options_.settings, sweep_.folder);
    add_assets(sweep_.header, options_.assets, sweep_.folder);
    Replay replay = Replay::begin(simulation, sweep_.header, sweep_.folder / "--set");
    replay.last_tick = options_.ticks;
    sweep_.options.known.fix_to(sweep_.folder);
    const Hash known = known_failures_in(sweep_.folder, sweep_.options.known).digest();
    return chain(chain(replay.digest(), known), sweep_.options.digest());
  }

  // Each kind of sweep, by each program, has a file of its own.
  fs::path journal_path(Hash work, Shard shard) const {
    const Hash timeout{sweep_.options.timeout_seconds.value_or(default_timeout_seconds)};
    const Hash name = chain(chain(work, timeout), hash_bytes(program_.path));
    return sweep_.folder / formatted("{}-{:.8}-{}-of-{}.progress", sweep_.header.sim,
                                     to_string(name), shard.number, shard.count);
  }

  void play_the_rest(const std::vector<std::uint64_t>& seeds, SweepJournal& journal) const {
    std::atomic<std::uint64_t> failures = 0;
    const auto show = [&](const Verdict& verdict) {
      if (verdict.exit_code() == ExitCode::same) return;
      ++failures;
      on_failure_(verdict);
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
      if (failures >= options_.most_failures.value_or(never)) return;
      const SweptSeed swept = sweep_seed(program_, sweep_, rest[index]);
      if (swept.verdict.exit_code() == ExitCode::bad_input) {
        throw Error(formatted("seed {}: {}", swept.seed, swept.verdict.problem()));
      }
      journal.add(swept);
      show(swept.verdict);
      progress.advance();
    });
  }

  const Program& program_;
  const SweepOptions& options_;
  FunctionRef<void(const Verdict&)> on_failure_;
  Sweep sweep_;
};

}  // namespace

SeedRange SeedRange::parse(std::string_view text) {
  const std::size_t dots = text.find("..");
  const std::string_view last = dots == std::string_view::npos ? text : text.substr(dots + 2);
  const SeedRange range{parse_natural(text.substr(0, dots)), parse_natural(last)};
  if (range.first <= range.last) return range;
  throw Error(formatted("expected A..B with A no more than B, found {}", in_quotes(text)));
}

std::string to_string(const SeedRange& range) {
  return formatted("{}..{}", range.first, range.last);
}

std::vector<std::uint64_t> SeedRange::part(Shard shard) const {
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

Swept sweep_seeds(const Program& program, const SweepOptions& options,
                  FunctionRef<void(const Verdict&)> on_failure) {
  return Sweeper(program, options, on_failure).run();
}

}  // namespace reprise
