#include <reprise/checks/verify_options.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/checks/names.hpp>
#include <reprise/platform/process.hpp>

#include <algorithm>
#include <set>

namespace reprise {
namespace {

constexpr std::uint64_t reload_count = 6;
constexpr std::uint64_t window_ticks = 32;

bool is_among(std::span<const std::string> checks, std::string_view check) {
  return std::find(checks.begin(), checks.end(), check) != checks.end();
}

// A rate whose first frame comes after the log's end is the plain run again.
std::vector<Rate> rates_for(const Replay& replay, const VerifyOptions& options) {
  std::vector<Rate> rates;
  for (const auto& text : options.rates.empty() ? replay.simulation->rates : options.rates) {
    const Rate rate = Rate::parse(text);
    if (rate.next_frame_from(replay.first_tick() + 1) <= replay.last_tick) rates.push_back(rate);
  }
  return rates;
}

Option checks_option(std::string name, std::string help, std::vector<std::string>& checks) {
  Option option = list_option(std::move(name), "CHECK", std::move(help), checks);
  option.set = [&checks](const std::string& check) {
    if (std::count(check_name::all.begin(), check_name::all.end(), check) == 0) {
      throw Error(
          formatted("unknown check {}; {}", in_quotes(check), suggestion(check, check_name::all)));
    }
    checks.push_back(check);
  };
  return option;
}

// One in each part of the run, at a seeded place, so that they miss any weekly or monthly rhythm.
Ranges reload_ticks(const Replay& replay) {
  Ranges ticks;
  const std::uint64_t length = replay.last_tick - replay.first_tick();
  for (std::uint64_t part = 0; part < reload_count && length > 0; ++part) {
    const std::uint64_t within = mix_bits(replay.seed + part + 1) % length;
    ticks.add(replay.first_tick() + 1 + (part * length + within) / reload_count);
  }
  return ticks;
}

Ranges windows_after(std::uint64_t first_tick, const Ranges& reloads) {
  Ranges windows;
  for (std::uint64_t tick = first_tick; tick != never; tick = reloads.next_from(tick + 1)) {
    windows.add(tick, tick + window_ticks);
  }
  return windows;
}

std::string why_inapplicable(std::string_view check, const Replay& replay,
                             const VerifyOptions& options) {
  const Simulation& simulation = *replay.simulation;
  const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
    return std::find(names.begin(), names.end(), check) != names.end();
  };
  using namespace check_name;
  if (check == rates && !simulation.has_frame) return "the simulation has no frame";
  if (check == invariants && !simulation.has_check) return "the simulation has no check";
  if (check == workers && simulation.workers == 0) return "the simulation declares no workers";
  if (check == catch_up && !simulation.has_advance) return "the simulation has no advance";
  if (is_one_of({reload, catch_up}) && !simulation.has_save) return "the simulation has no save";
  if (is_one_of({rates, reload}) && replay.last_tick == replay.first_tick()) {
    return "the log has no ticks";
  }
  if (check == rates && rates_for(replay, options).empty()) return "the log ends before a frame";
  if (is_one_of({heap_fill, heap_layout, libm, locale}) && !can_start_processes()) {
    return "a cross build cannot start a fresh process";
  }
  return {};
}

void add_trials(std::string_view check, const Replay& replay, const VerifyOptions& options,
                const Ranges& reloads, Plan& plan) {
  const auto add = [&](std::string name) -> Variation& {
    plan.trials.push_back({std::string(check), std::move(name), {}});
    return plan.trials.back().variation;
  };
  if (check == check_name::repeat) add("a second run in the same process").earlier_runs = 1;
  if (check == check_name::reload) {
    add("with a save and load after ticks " + to_string(reloads)).run.reloads = reloads;
  }
  if (check == check_name::rates) {
    for (const Rate& rate : rates_for(replay, options)) {
      RunOptions& run = add("at rate " + to_string(rate)).run;
      run.rate = rate;
      if (run.rate->is_below_one()) run.frame_ticks = plan.scope.hash_ticks;
    }
  }
  if (check == check_name::workers) {
    const unsigned usual = replay.simulation->workers;
    for (const unsigned count : std::set{usual == 1 ? 3 : 1U, usual + 1}) {
      add("with " + counted(count, "worker")).run.workers = count;
    }
  }
}

}  // namespace

bool VerifyOptions::wants(std::string_view check) const {
  return check == check_name::run || is_among(required, check) ||
         ((only.empty() || is_asked_for(check)) && !is_among(skip, check));
}

bool VerifyOptions::is_asked_for(std::string_view check) const { return is_among(only, check); }

void VerifyOptions::expect_consistent() const {
  for (const std::string& check : skip) {
    if (check == check_name::run) throw Error("--skip run: every other check needs that run");
    if (!is_asked_for(check) && !is_among(required, check)) continue;
    throw Error(formatted("{0} {1} cannot go with --skip {1}",
                          is_asked_for(check) ? "--check" : "--require", check));
  }
  if (!rates.empty() && !wants(check_name::rates)) {
    throw Error("--rate is for the check \"rates\", which the other options leave out");
  }
}

void VerifyOptions::leave_out_golden(std::string_view command) {
  if (is_asked_for(check_name::golden) || is_among(required, check_name::golden)) {
    throw Error(formatted("{} compares with no golden, so it cannot run that check", command));
  }
  skip.emplace_back(check_name::golden);
}

Hash VerifyOptions::digest() const {
  std::string text = thorough ? "thorough" : "usual";
  for (const std::string_view check : check_name::all) {
    if (wants(check)) text += formatted(" {}{}", check, is_among(required, check) ? "!" : "");
  }
  for (const std::string& rate : std::set(rates.begin(), rates.end())) text += ' ' + rate;
  return hash_bytes(text);
}

Options options_of(VerifyOptions& options) {
  Option rates =
      list_option("--rate", "RATE", "A step rate, in place of the simulation's own", options.rates);
  rates.set = [&options](const std::string& rate) {
    options.rates.push_back(to_string(Rate::parse(rate)));
  };
  return {
      flag("--thorough", "Hash, reload and run frames at every tick", options.thorough),
      checks_option("--check", "Run only this check", options.only),
      checks_option("--skip", "Leave this check out", options.skip),
      checks_option("--require", "Fail where this check would be skipped", options.required),
      rates,
      timeout_option(options.timeout_seconds),
  };
}

std::string describe_coverage(const VerifyOptions& options) {
  if (options.thorough) return "every tick was hashed, and followed by frames and a reload";
  return formatted(
      "up to {} checkpoints and {} reloads a log; hashes of every tick, and rates below 1, for {} "
      "ticks after the start and each reload. --thorough covers every tick",
      Checkpoints::usual_count, reload_count, window_ticks);
}

Plan plan_checks(const Replay& replay, const VerifyOptions& options) {
  Plan plan;
  const Ranges reloads = options.thorough ? Ranges::all() : reload_ticks(replay);
  plan.scope.hash_ticks = options.thorough ? reloads : windows_after(replay.first_tick(), reloads);
  plan.scope.timeout_seconds = options.timeout_seconds;
  for (const std::string_view check : check_name::all) {
    if (!options.wants(check)) continue;
    if (std::string reason = why_inapplicable(check, replay, options); !reason.empty()) {
      plan.skipped.push_back({std::string(check), Outcome::skipped, 0, std::move(reason), {}});
      continue;
    }
    add_trials(check, replay, options, reloads, plan);
    const auto& kinds = check_name::disturbances;
    if (std::count(kinds.begin(), kinds.end(), check) > 0) plan.disturbances.emplace_back(check);
    plan.catches_up |= check == check_name::catch_up;
  }
  return plan;
}

}  // namespace reprise
