#include <reprise/compare/locate.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/compare/explain.hpp>
#include <reprise/compare/states.hpp>
#include <reprise/origin/budget.hpp>
#include <reprise/origin/find_origin.hpp>
#include <reprise/platform/cleanup.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/platform/temporary_folder.hpp>
#include <reprise/run/save_keeper.hpp>
#include <reprise/sim/compiled_by.hpp>

namespace reprise {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t samples_per_finer_pass = 400;

const JsonText& state_after(const Sample& sample, const StepName& system) {
  static const JsonText none;
  for (const Step& step : sample.steps) {
    if (step.system == system && !step.state.empty()) return step.state;
  }
  return none;
}

// If no later step changed anything, the state at the end of the tick is also that after `system`.
bool later_steps_changed_state(const Sample& sample, const StepName& system) {
  bool has_run = false;
  for (const Step& step : sample.steps) {
    if (has_run && !step.changed.empty()) return true;
    has_run |= step.system == system;
  }
  return false;
}

std::uint64_t draws_after(const Trace& trace, std::uint64_t from, std::uint64_t until) {
  std::uint64_t sum = 0;
  for (const Sample& sample : trace.samples) {
    if (sample.tick <= from || sample.tick > until) continue;
    for (const auto& [system, count] : sample.draws) sum += count;
  }
  return sum;
}

fs::path keep_state(const fs::path& folder, const std::string& name, const JsonText& state) {
  const auto text = [&](ByteSink sink) {
    state.text(sink);
    sink("\n");
  };
  const auto held = hold_off_interrupts();
  return create_numbered(folder / name, ".state.json", text);
}

struct SaveFolders {
  TemporaryFolder a;
  TemporaryFolder b;
};

class Locator {
 public:
  Locator(const Side& a, const Side& b, const LocateOptions& options)
      : a_(a), b_(b), options_(options), comparison_(options.compare) {
    if (options.may_resume) saves_ = std::make_unique<SaveFolders>();
  }

  Located run(std::optional<TracePair> first_pass) {
    Located located;
    located.first_pass =
        first_pass ? std::move(*first_pass) : trace_pass(options_.request, nullptr);
    if (!first_pass) ask_older_builds_for_every_tick(located.first_pass);
    const TracePair& first = located.first_pass;
    const std::optional<Divergence> divergence = first_divergence_in(first);
    located.comparisons = comparison_.count();
    if (divergence) {
      latest_ = &first;
      finding_ = explain(comparison_, first, *divergence);
      if (a_.can_replay && b_.can_replay && !first.a.samples.empty()) {
        options_.only_shortens && !divergence->is_stop ? shorten(*divergence)
                                                       : narrow_down(*divergence);
      }
      finish(first);
      located.finding = std::move(finding_);
    }
    located.notes = comparison_.layout_notes();
    if (auto note = comparison_.coverage_note()) located.notes.push_back(std::move(*note));
    return located;
  }

 private:
  void ask_older_builds_for_every_tick(TracePair& traces) {
    if (options_.compare.tolerance || traces.a.end.ticks_hashed || traces.b.end.ticks_hashed)
      return;
    const bool has_asked_a = ask_for_every_tick_if_older(a_, options_.request, traces.a);
    const bool has_asked_b = ask_for_every_tick_if_older(b_, options_.request, traces.b);
    if (has_asked_a || has_asked_b) options_.request.hash_ticks = Ranges::all();
  }

  TraceRequest request_between(std::uint64_t from, std::uint64_t until) const {
    TraceRequest request;
    request.from = from;
    request.until = until;
    request.hash_ticks = options_.request.hash_ticks;
    request.sampling = AtCheckpoints{samples_per_finer_pass};
    // A tolerance compares states, which are large, so a finer pass takes no more than the first.
    if (options_.compare.tolerance) request.sampling = options_.request.sampling;
    request.timeout_seconds = options_.request.timeout_seconds;
    return request;
  }

  std::optional<Divergence> first_divergence_in(const TracePair& traces) {
    if (!a_.can_replay || !b_.can_replay) return comparison_.first_divergence(traces.a, traces.b);
    const auto replay = [&](TraceRequest request) {
      request.timeout_seconds = options_.request.timeout_seconds;
      return trace_pass(request, &traces);
    };
    StateFetcher fetcher(traces, replay);
    return comparison_.first_divergence(traces.a, traces.b, StateSource(fetcher));
  }

  // A folder that the user named gets whole states.
  void ask_for_last_state(TraceRequest& request, const TracePair& seen,
                          const StepName& after = {}) const {
    if (after.empty()) request.states = States::last;
    const Sample* a = seen.a.find(*request.until);
    const Sample* b = seen.b.find(*request.until);
    if (!options_.state_folder.empty() || a == nullptr || b == nullptr) return;
    request.columns = columns_to_ask_for(
        seen, after.empty() ? differing_columns(*a, *b) : differing_columns(*a, *b, after));
  }

  // Traces both sides. To save time it starts from kept saves, but trusts the result only if it
  // arrives at the hashes that `known` has for the last tick, since a save may be lossy.
  TracePair trace_pass(const TraceRequest& request, const TracePair* known) {
    if (!saves_) return trace_both(a_, request, b_, request);
    const auto resumed = [&](const TemporaryFolder& folder) {
      TraceRequest own = request;
      own.kept_saves = KeptSaves{folder.path().string()};
      own.start_save =
          latest_kept_save(folder.path(), request.from.value_or(0)).value_or("").string();
      return own;
    };
    const TraceRequest request_a = resumed(saves_->a);
    const TraceRequest request_b = resumed(saves_->b);
    if (request_a.start_save.empty() && request_b.start_save.empty())
      return trace_both(a_, request_a, b_, request_b);
    REPRISE_ASSERT(known != nullptr && request.from && request.until);
    const auto arrives = [&](const Trace& trace, const Trace& before) {
      const Sample* now = trace.find(*request.until);
      const Sample* then = before.find(*request.until);
      if (now == nullptr || then == nullptr || now->hash != then->hash) return false;
      // A game that fills a table once in a process draws for it again after a load, and those
      // draws would be taken for a divergence.
      return before.find(*request.from) == nullptr ||
             draws_after(trace, *request.from, *request.until) ==
                 draws_after(before, *request.from, *request.until);
    };
    try {
      TracePair traces = trace_both(a_, request_a, b_, request_b);
      if (arrives(traces.a, known->a) && arrives(traces.b, known->b)) return traces;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): then replay from the start.
    }
    saves_.reset();
    return trace_both(a_, request, b_, request);
  }

  // If this pass shows a divergence within its ticks, it replaces the finding so far.
  std::optional<Divergence> try_finer_pass(const TraceRequest& request) {
    TracePair traces = trace_pass(request, latest_);
    const std::optional<Divergence> divergence = first_divergence_in(traces);
    if (!divergence || (divergence->tick <= *request.from && divergence->tick != finding_.tick))
      return {};
    closest_ = std::move(traces);
    latest_ = &closest_;
    finding_ = explain(comparison_, closest_, *divergence);
    return divergence;
  }

  void narrow_down(Divergence divergence) {
    REPRISE_ASSERT(a_.can_replay && b_.can_replay && !latest_->a.samples.empty());
    const std::uint64_t start = latest_->a.samples.front().tick;
    if (divergence.is_stop) {
      // One side stopped. The runs may have diverged some ticks before that.
      if (divergence.tick - divergence.since <= 1 || divergence.tick <= start) return;
      const auto earlier = try_finer_pass(request_between(divergence.since, divergence.tick - 1));
      if (!earlier) return;
      divergence = *earlier;
    }
    while (divergence.tick > start && divergence.tick - divergence.since > 1) {
      const std::optional<Divergence> closer =
          try_finer_pass(request_between(divergence.since, divergence.tick));
      if (!closer) return give_up();
      divergence = *closer;
    }
    // The tick before shows which draw sites are the same on both sides.
    TraceRequest request = request_between(
        divergence.tick - std::min<std::uint64_t>(divergence.tick - start, 2), divergence.tick);
    if (!options_.compare.tolerance) {
      request.sampling = EveryStep{};
      request.timeout_seconds = timeout_with_steps(request);
    }
    if (options_.finds_values) ask_for_last_state(request, *latest_);
    if (!try_finer_pass(request)) return give_up();
    if (divergence.tick == start) finding_.since = start;
    if (options_.finds_values) trace_state_after_system(request);
  }

  void shorten(Divergence divergence) {
    TraceRequest request = options_.request;
    request.from = latest_->a.samples.front().tick;
    while (divergence.tick - divergence.since > 1) {
      request.until = divergence.since + (divergence.tick - divergence.since) / 2;
      (try_finer_pass(request) ? divergence.tick : divergence.since) = *request.until;
    }
    request.until = divergence.tick;
    request.set_last_state(options_.finds_values);
    if (!try_finer_pass(request)) return give_up();
    if (finding_.tick == divergence.tick) finding_.since = divergence.since;
  }

  void trace_state_after_system(TraceRequest request) {
    const Sample* a = closest_.a.find(finding_.tick);
    const Sample* b = closest_.b.find(finding_.tick);
    if (a == nullptr || b == nullptr) return;
    const bool ends_the_tick = !later_steps_changed_state(*a, finding_.system) ||
                               !later_steps_changed_state(*b, finding_.system);
    if (ends_the_tick && !a->state.empty()) return;
    request.until = finding_.tick;
    request.states = States::none;
    request.columns.clear();
    if (request.has_steps())
      request.sampling = EveryStep{ends_the_tick ? StepName() : finding_.system};
    ask_for_last_state(request, closest_, ends_the_tick ? StepName() : finding_.system);
    after_system_ = trace_pass(request, &closest_);
  }

  // The divergence did not come again, so the finding stays as coarse as it is.
  void give_up() {
    finding_.notes.emplace_back(
        "a finer replay did not part in the same place, so the result varies from run to run: a "
        "race, a clock or an address");
    if (!options_.finds_values) return;
    TraceRequest request = request_between(finding_.tick, finding_.tick);
    request.set_last_state(true);
    after_system_ = trace_both(a_, request, b_, request);
  }

  // The states right after the system at fault, or else those at the end of the tick.
  void add_best_values() {
    for (const TracePair* traces : {static_cast<const TracePair*>(&after_system_), latest_}) {
      const Sample* a = traces->a.find(finding_.tick);
      const Sample* b = traces->b.find(finding_.tick);
      if (a == nullptr || b == nullptr) continue;
      const StepName& system = finding_.system;
      for (const auto& [x, y] : {std::pair{&state_after(*a, system), &state_after(*b, system)},
                                 std::pair{&a->state, &b->state}}) {
        if (!add_values(finding_, comparison_, *x, *y, traces->a.end.floats)) continue;
        if (!traces->a.end.columns.empty()) {
          finding_.notes.emplace_back(
              "the states are large, so their files hold only the fields that differ; diff --keep "
              "FOLDER writes them whole");
        }
        return keep(*x, *y);
      }
    }
  }

  void keep(const JsonText& a, const JsonText& b) {
    const fs::path folder =
        options_.state_folder.empty() ? make_kept_folder() : options_.state_folder;
    fs::create_directories(folder);
    finding_.state_files.resize(2);
    for_each_job(2, [&](std::size_t side) {
      const std::string name = formatted("tick-{}-{}", finding_.tick, side == 0 ? 'a' : 'b');
      finding_.state_files[side] = keep_state(folder, name, side == 0 ? a : b).string();
    });
  }

  BuildDifferences build_differences_of(const TracePair& traces) const {
    const std::string& a = traces.a.header.build;
    const std::string& b = traces.b.header.build;
    BuildDifferences differences = options_.build_differences;
    differences.compilers |= !have_one_argument_order(a, b);
    differences.flags |= a != b;
    differences.math_libraries |= !a_.can_replay || !b_.can_replay;  // Another machine's, perhaps.
    return differences;
  }

  void add_origin() {
    const bool has_a_trail =
        !finding_.system.empty() && finding_.cause.kind != Cause::Kind::run_stopped;
    if (!has_a_trail || !options_.finds_values || origin_budget() == 0 || !a_.can_replay ||
        !b_.can_replay) {
      return;
    }
    if (std::min(latest_->a.header.reprise_trace, latest_->b.header.reprise_trace) < 3) {
      finding_.origin =
          Origin{.notes = {"for the source line, build both with this release of Reprise"}};
      return;
    }
    finding_.origin = find_origin(
        a_, b_, finding_,
        {origin_budget(), options_.request.timeout_seconds, options_.has_other_settings});
  }

  void finish(const TracePair& first_pass) {
    finding_.a = a_.name;
    finding_.b = b_.name;
    add_best_values();
    add_origin();
    add_suggestions(finding_, build_differences_of(first_pass));
    if (!options_.compare.tolerance) {
      finding_.spread = spread_of(comparison_, first_pass.a, first_pass.b);
    }
    for (std::string& note : comparison_.layout_notes()) finding_.notes.push_back(std::move(note));
  }

  const Side& a_;
  const Side& b_;
  LocateOptions options_;
  Comparison comparison_;
  std::unique_ptr<SaveFolders> saves_;
  Finding finding_;
  const TracePair* latest_ = nullptr;
  TracePair closest_;
  TracePair after_system_;
};

}  // namespace

Located locate(const Side& a, const Side& b, const LocateOptions& options,
               std::optional<TracePair> first_pass) {
  return Locator(a, b, options).run(std::move(first_pass));
}

}  // namespace reprise
