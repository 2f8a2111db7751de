#include <reprise/checks/trial.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/format.hpp>

#include <algorithm>

namespace reprise {
namespace {

// False if both have it.
template <class Value>
bool take(std::optional<Value>& own, const std::optional<Value>& more) {
  return !more || !std::exchange(own, more);
}

template <class Value>
void take_all(std::vector<Value>& own, const std::vector<Value>& more) {
  own.insert(own.end(), more.begin(), more.end());
}

// Whether one setting's key is the other's, or lies inside it.
bool keys_overlap(const std::string& a, const std::string& b) {
  const std::string key_a = a.substr(0, a.find('=')) + '.';
  const std::string key_b = b.substr(0, b.find('=')) + '.';
  return key_a.starts_with(key_b) || key_b.starts_with(key_a);
}

bool merge_variation(Variation& own, const Variation& more) {
  if (std::find_first_of(own.settings.begin(), own.settings.end(), more.settings.begin(),
                         more.settings.end(), keys_overlap) != own.settings.end()) {
    return false;
  }
  take_all(own.settings, more.settings);
  take_all(own.disturbances, more.disturbances);
  RunOptions& run = own.run;
  return take(run.rate, more.run.rate) && take(run.burst_rate, more.run.burst_rate) &&
         take(run.bursts, more.run.bursts) && take(run.autosaves, more.run.autosaves) &&
         take(run.rollbacks, more.run.rollbacks) && take(run.reloads, more.run.reloads) &&
         take(run.workers, more.run.workers) && take(own.other_game, more.other_game) &&
         take(own.earlier_runs, more.earlier_runs);
}

}  // namespace

bool SharedReplay::add(const Trial& trial) {
  const TrialSetup& more = trial.setup;
  // The others would lose the ticks that such a run does not hash.
  if (!trials.empty() && (setup.visit_stride || more.visit_stride)) return false;
  TrialSetup merged = setup;
  if (!merge_variation(merged.variation, more.variation)) return false;
  take_all(merged.probes, more.probes);
  if (!more.restarts.empty()) merged.restarts = more.restarts;
  merged.visit_stride = more.visit_stride;
  setup = std::move(merged);
  trials.push_back(&trial);
  return true;
}

bool SharedReplay::add_to_earlier_run(const Trial& trial, const Checkpoints& checkpoints) {
  Variation& variation = setup.variation;
  const std::optional<Rate>& rate = trial.setup.variation.run.rate;
  if (!trial.suits_an_earlier_run || !variation.earlier_runs || (rate && variation.earlier_rate)) {
    return false;
  }
  if (rate) variation.earlier_rate = rate;
  const Checkpoints hashed =
      Checkpoints::every(sparse_stride(checkpoints), checkpoints.first(), checkpoints.last());
  variation.earlier_hashes = hashed.ticks();
  of_earlier_run.push_back(&trial);
  return true;
}

SharedReplay SharedReplay::of(std::span<const Trial* const> trials) {
  SharedReplay replay;
  for (const Trial* trial : trials) {
    const bool fits = replay.add(*trial);
    REPRISE_ASSERT(fits);
  }
  return replay;
}

std::string SharedReplay::name() const {
  std::vector<std::string> names;
  names.reserve(trials.size());
  for (const Trial* trial : trials) names.push_back(trial->name);
  return joined(names, ", and ");
}

std::uint64_t sparse_stride(const Checkpoints& checkpoints) {
  constexpr std::uint64_t least = 8;
  return (least + checkpoints.stride() - 1) / checkpoints.stride() * checkpoints.stride();
}

}  // namespace reprise
