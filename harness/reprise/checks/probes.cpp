#include <reprise/checks/probes.hpp>

#include <reprise/checks/names.hpp>
#include <reprise/state/diff.hpp>

#include <bit>

namespace reprise {
namespace {

// By arithmetic and not by registers, so that it works on every target.
const char* environment_fault() {
  volatile double one = 1;
  volatile double tiny = 0x1p-80;
  volatile double above = one + tiny;
  volatile double below = one - tiny;
  if (above != one || below != one) return "the rounding mode is not round-to-nearest";
  volatile auto least = std::bit_cast<double>(std::uint64_t{1});
  volatile double twice = least + least;
  const double sum = twice;
  return std::bit_cast<std::uint64_t>(sum) == 2 ? nullptr : "subnormal numbers are flushed to zero";
}

std::vector<std::string> nan_fields(StateView state) {
  constexpr std::size_t most_listed = 20;
  std::vector<std::string> paths;
  each_leaf(state_to_json(state), [&](const std::string& path, const Json& value) {
    const bool is_nan = value.if_string() != nullptr && value.if_string()->starts_with("nan:");
    if (is_nan && paths.size() < most_listed) paths.push_back(path);
  });
  return paths;
}

Violation violation_in(Instance& instance) {
  try {
    return instance.check();
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace

Probes::Probes(Sampling sampling, bool by_system)
    : sampling_(std::move(sampling)), by_system_(by_system), last_stop_(sampling_.from()) {
  if (const char* fault = environment_fault()) {
    environment_.fault = ProbeFault{};
    environment_.fault->cause =
        std::string(fault) + " before the simulation starts, as when linked with -ffast-math";
  }
}

std::uint64_t Probes::next_stop(const Run&, std::uint64_t tick) {
  return sampling_.next_from(tick);
}

bool Probes::holds_nan(const Run& run) {
  bool found = false;
  hasher_.hash(run.instance(), found);
  return found;
}

void Probes::on_stop(const Run& run) {
  look_at_environment(run, {});
  if (!finite_.result.fault) {
    settle(run, finite_, holds_nan(run) ? Violation("a NaN reached the state") : std::nullopt);
    if (finite_.result.fault) finite_.result.fault->fields = nan_fields(run.instance());
  }
  if (!invariants_.result.fault) settle(run, invariants_, violation_in(run.instance()));
  last_stop_ = run.tick();
}

void Probes::settle(const Run& run, StateProbe& probe, const Violation& violation) const {
  ++probe.result.looks;
  std::string suspect = std::exchange(probe.suspect, {});
  if (!violation) return;
  probe.result.fault = {run.tick(),         last_stop_, run.instance().label(run.tick()),
                        std::move(suspect), *violation, {}};
}

void Probes::enter_system(const Run& run, std::string_view name) {
  if (name != step_name::create) look_at_environment(run, {});
}

void Probes::leave_system(const Run& run) {
  look_at_environment(run, run.system());
  if (!by_system_ || (run.tick() <= sampling_.from() && run.system() != step_name::create)) return;
  const WatchDraws unwatched(nullptr);
  const auto update = [&](StateProbe& probe, bool is_wrong) {
    if (!is_wrong) probe.suspect.clear();
    if (is_wrong && probe.suspect.empty()) probe.suspect = run.system();
  };
  update(finite_, holds_nan(run));
  update(invariants_, violation_in(run.instance()).has_value());
}

void Probes::look_at_environment(const Run& run, std::string_view system) {
  if (environment_.fault) return;
  const char* fault = environment_fault();
  if (fault == nullptr) return;
  const bool is_exact = !system.empty() && run.tick() > 0;
  const std::uint64_t since = is_exact ? run.tick() - 1 : std::min(last_stop_, run.tick());
  environment_.fault = {run.tick(),          since, run.instance().label(run.tick()),
                        std::string(system), fault, {}};
}

void Probes::finish(TraceEnd& end) const {
  end.probes.emplace(check_name::finite, finite_.result);
  end.probes.emplace(check_name::invariants, invariants_.result);
  end.probes.emplace(check_name::fp_env, environment_).first->second.looks = finite_.result.looks;
}

}  // namespace reprise
