#include <reprise/checks/save_ticks.hpp>

#include <reprise/base/format.hpp>
#include <reprise/run/tracer.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

namespace reprise {
namespace {

// The ticks in which one field changed, or else those in which it did not.
struct Occurrences {
  std::uint64_t count = 0;
  std::array<std::uint64_t, 8> ticks{};  // An even sample of them.

  void add(std::uint64_t tick) {
    const std::uint64_t place = count < ticks.size() ? count : mix_bits(tick) % (count + 1);
    if (place < ticks.size()) ticks[static_cast<std::size_t>(place)] = tick;
    ++count;
  }
};

struct FieldHistory {
  Hash last{};
  Occurrences changes;
  Occurrences rests;
};

// A field that usually changes and then rests, as while a unit is stunned, counts like one that
// seldom changes.
class RareChangesProbe final : public Probe {
 public:
  explicit RareChangesProbe(const Tracer& tracer) : tracer_(tracer) {}

  std::uint64_t next_stop(const Run&, std::uint64_t tick) override {
    constexpr std::size_t most_fields = 20'000;
    return fields_.size() > most_fields ? never : tracer_.sampling().next_from(tick);
  }

  void on_stop(const Run& run) override {
    const std::uint64_t tick = run.tick();
    fields_.update(tracer_.fields(), [&](FieldHistory& field, Hash hash) {
      const bool has_changed = std::exchange(field.last, hash) != hash;
      if (stops_ > 0) (has_changed ? field.changes : field.rests).add(tick);
    });
    ++stops_;
  }

  void finish(TraceEnd& end) override {
    std::vector<Occurrences> rare;
    for (const auto& [path, field] : fields_.take()) {
      for (const Occurrences& each : {field.changes, field.rests}) {
        if (each.count > 0 && each.count <= stops_ / 4) rare.push_back(each);
      }
    }
    std::stable_sort(rare.begin(), rare.end(),
                     [](const Occurrences& a, const Occurrences& b) { return a.count < b.count; });
    // One tick of each before a second of any.
    std::set<std::uint64_t> seen;
    for (std::size_t i = 0; i < Occurrences{}.ticks.size(); ++i) {
      for (const Occurrences& each : rare) {
        if (i >= each.count || seen.size() == most_reloads) continue;
        if (seen.insert(each.ticks[i]).second) end.rare_ticks.push_back(each.ticks[i]);
      }
    }
  }

 private:
  const Tracer& tracer_;
  PerField<FieldHistory> fields_;
  std::uint64_t stops_ = 0;
};

// Ticks of the log, best first. They come by turns from after rare changes, after inputs, just
// before either, and anywhere.
std::vector<std::uint64_t> likely_ticks(const Replay& replay,
                                        const std::vector<std::uint64_t>& rare,
                                        std::uint64_t count) {
  const std::uint64_t length = replay.last_tick - replay.first_tick();
  Rng rng(mix_bits(replay.seed));
  std::vector<std::uint64_t> ticks;
  std::set<std::uint64_t> seen{replay.first_tick()};
  const auto add = [&](std::uint64_t tick) {
    if (tick <= replay.last_tick && seen.insert(tick).second) ticks.push_back(tick);
  };
  const std::size_t inputs = replay.timings.size();
  // A stride with no factor in common with their count visits each input once.
  std::size_t stride = inputs * 5 / 8 + 1;
  while (inputs > 0 && std::gcd(stride, inputs) != 1) ++stride;
  for (std::size_t turn = 0; ticks.size() < std::min(count, length); ++turn) {
    const std::uint64_t input = turn < inputs ? replay.timings[turn * stride % inputs].tick : never;
    const std::uint64_t change = turn < rare.size() ? rare[turn] : never;
    add(replay.first_tick() + 1 + rng.below(length));
    add(change);
    add(input);
    add((turn % 2 == 0 ? change : input) - 1);
  }
  if (count < ticks.size()) ticks.resize(static_cast<std::size_t>(count));
  return ticks;
}

// One checkpoint in each part of the run, at a seeded place.
Ranges restart_ticks(const Replay& replay, std::uint64_t count) {
  const Checkpoints checkpoints(replay.first_tick(), replay.last_tick);
  const std::uint64_t length = replay.last_tick - replay.first_tick();
  Ranges ticks;
  for (std::uint64_t part = 0; part < count && length > 0; ++part) {
    const std::uint64_t within = mix_bits(replay.seed + part + 1) % length;
    // None in the last part, so that each process has ticks to play.
    ticks.add(
        checkpoints.next_from(replay.first_tick() + 1 + (part * length + within) / (count + 1)));
  }
  return ticks;
}

}  // namespace

const ProbeKind rare_changes_probe{"rare-changes",
                                   [](const Replay&, Tracer& tracer) -> std::unique_ptr<Probe> {
                                     return std::make_unique<RareChangesProbe>(tracer);
                                   }};

SaveTicks choose_save_ticks(const Replay& replay, const Trace& plain, bool thorough) {
  if (thorough) return {Ranges::all(), Ranges::all(), Ranges::all(), restart_ticks(replay, 16)};
  const std::uint64_t bytes = std::max<std::uint64_t>(plain.end.state_bytes.value_or(0), 1);
  const std::uint64_t reloads =
      std::clamp<std::uint64_t>(most_bytes_reloaded / bytes, 1, most_reloads);
  const std::vector<std::uint64_t> ticks = likely_ticks(replay, plain.end.rare_ticks, reloads);
  const auto best = [&](std::uint64_t count) {
    return Ranges::of(
        std::span(ticks).first(std::min(static_cast<std::size_t>(count), ticks.size())));
  };
  const std::uint64_t fewer = (reloads + 1) / 2;
  // The wrong ticks add at most a quarter to a long log.
  const std::uint64_t rollback_ticks = std::max(replay.simulation->rollback_ticks, 1U);
  const std::uint64_t rollbacks =
      std::max<std::uint64_t>((replay.last_tick - replay.first_tick()) / (4 * rollback_ticks), 8);
  return {best(reloads), best(fewer), best(std::min(fewer, rollbacks)),
          restart_ticks(replay, std::clamp<std::uint64_t>(reloads, 2, 4))};
}

std::string after_ticks(const Ranges& ticks) {
  constexpr std::uint64_t most_listed = 6;
  if (ticks.is_all()) return "after every tick";
  if (ticks.count() > most_listed) {
    return formatted("after tick {} and {} others", ticks.next_from(0), ticks.count() - 1);
  }
  return formatted("after tick{} {}", ticks.count() == 1 ? "" : "s", to_string(ticks));
}

}  // namespace reprise
