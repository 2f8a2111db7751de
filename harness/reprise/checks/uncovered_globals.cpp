// At a few ticks, a copy of the process gives the changed globals their earlier values back, and
// then hashes and saves. If neither result moves, neither covers them. Otherwise it tries each
// half.
#include <reprise/checks/uncovered_globals.hpp>

#include <reprise/base/format.hpp>
#include <reprise/debug/live_globals.hpp>
#include <reprise/platform/crash_guard.hpp>
#include <reprise/platform/forked.hpp>
#include <reprise/platform/shared_library.hpp>
#include <reprise/platform/stopwatch.hpp>
#include <reprise/run/tracer.hpp>

#include <algorithm>
#include <cstring>
#include <set>

namespace reprise {
namespace {

// None without libdw, or under a sanitizer, which guards the bytes round and inside a global.
std::optional<LiveGlobals> readable_globals() {
  if (is_sanitized()) return std::nullopt;
  try {
    return LiveGlobals();
  } catch (const Error&) {
    return std::nullopt;
  }
}

class UncoveredGlobalsProbe final : public Probe {
 public:
  explicit UncoveredGlobalsProbe(const Tracer& tracer) : tracer_(tracer) {}

  std::uint64_t next_stop(const Run& run, std::uint64_t tick) override {
    constexpr std::uint64_t looks = 4;
    if (!problem_.empty() || is_unavailable_ || tick > run.last_tick()) return never;
    const std::uint64_t stride = (run.last_tick() - run.first_tick()) / looks + 1;
    const std::uint64_t ahead = (stride - (tick - run.first_tick()) % stride) % stride;
    return std::min(tick + ahead, run.last_tick());
  }

  void on_stop(const Run& run) override {
    if (!globals_) globals_ = readable_globals();
    is_unavailable_ = !globals_;
    if (is_unavailable_) return;
    try {
      if (!globals_->has_all()) throw Error("they take more than 256 MiB");
      look(run);
    } catch (const Error& error) {
      problem_ = error.what();
    }
  }

  void finish(TraceEnd& end) override {
    constexpr std::size_t most_named = 200;
    std::vector<std::string> names(uncovered_.begin(), uncovered_.end());
    if (names.size() > most_named) {
      names.resize(most_named);
      names.push_back(formatted("and {} more", uncovered_.size() - most_named));
    }
    std::string note =
        names.empty()
            ? ""
            : "ticks change these globals, which are neither hashed nor saved: " + joined(names);
    if (!problem_.empty())
      note += formatted("{}not all globals were tried against the hash: {}",
                        note.empty() ? "" : "; ", problem_);
    if (!note.empty()) end.probes[std::string(uncovered_globals_probe.name)].note = note;
  }

 private:
  void look(const Run& run) {
    std::vector<ChangedPart> parts = globals_->changed_parts();
    std::erase_if(parts, [&](const ChangedPart& part) { return covered_.contains(part.name); });
    if (!parts.empty()) {
      const Stopwatch stopwatch;
      cpu_seconds_ = 60;
      usual_ = result_with(run, {}).value_or("");
      if (usual_.empty()) throw Error("a copy of the process cannot hash and save");
      // With an earlier value, a visit may follow a list for ever.
      cpu_seconds_ = 0.05 + 10 * stopwatch.seconds();
      // Those that were uncovered before mostly are again, and can be tried together.
      const auto others = std::stable_partition(
          parts.begin(), parts.end(),
          [&](const ChangedPart& part) { return uncovered_.contains(part.name); });
      sort_out(run, {parts.begin(), others});
      sort_out(run, {others, parts.end()});
    }
    globals_->take_copy();
  }

  void sort_out(const Run& run, std::span<const ChangedPart> parts) {
    if (parts.empty()) return;
    if (result_with(run, parts) == usual_) {
      for (const ChangedPart& part : parts) uncovered_.insert(part.name);
    } else if (parts.size() == 1) {
      covered_.insert(parts[0].name);
      uncovered_.erase(parts[0].name);
    } else {
      sort_out(run, parts.first(parts.size() / 2));
      sort_out(run, parts.subspan(parts.size() / 2));
    }
  }

  std::optional<std::string> result_with(const Run& run, std::span<const ChangedPart> earlier) {
    constexpr std::uint64_t most_work = 2000;  // Each copy counts for 1, and 1 more for each MiB.
    work_ += 1 + (tracer_.bytes_hashed() >> 20);
    if (work_ > most_work) throw Error("there are too many");
    ++run_position().heartbeat;
    return in_a_forked_copy(
        [&] {
          for (const ChangedPart& part : earlier) {
            for (const auto& [place, bytes] : part.pieces)
              std::memcpy(place, bytes.data(), bytes.size());
          }
          std::string result = to_string(Hasher().hash(run.instance()));
          if (run.replay().simulation->has_save) result += to_string(run.save().state.digest());
          // What the visit or the save writes is their own scratch space, and no state.
          for (const ChangedPart& part : earlier) {
            for (const auto& [place, bytes] : part.pieces) {
              if (std::memcmp(place, bytes.data(), bytes.size()) != 0)
                return std::string("written");
            }
          }
          return result;
        },
        cpu_seconds_);
  }

  const Tracer& tracer_;
  std::optional<LiveGlobals> globals_;
  bool is_unavailable_ = false;
  std::string problem_;
  std::string usual_;
  double cpu_seconds_ = 0;
  std::uint64_t work_ = 0;
  std::set<std::string> covered_;
  std::set<std::string> uncovered_;
};

}  // namespace

const ProbeKind uncovered_globals_probe{
    "uncovered-globals", [](const Replay&, Tracer& tracer) -> std::unique_ptr<Probe> {
      return std::make_unique<UncoveredGlobalsProbe>(tracer);
    }};

}  // namespace reprise
