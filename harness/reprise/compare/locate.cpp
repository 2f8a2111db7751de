#include <reprise/compare/locate.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/compare/explain.hpp>
#include <reprise/platform/cleanup.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/platform/temporary_folder.hpp>
#include <reprise/run/save_keeper.hpp>
#include <reprise/sim/compiled_by.hpp>

namespace reprise {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t samples_per_finer_look = 400;

const Json& state_after(const Sample& sample, const std::string& system) {
  static const Json none;
  for (const Step& step : sample.steps) {
    if (step.system == system && !step.state.is_null()) return step.state;
  }
  return none;
}

// A step that a side did not run, or one that left the tick's last word, needs no state of its own.
bool later_steps_changed_state(const Sample& sample, const std::string& system) {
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

fs::path keep_state(const fs::path& folder, const std::string& name, const Json& state) {
  const std::string text = to_text(state) + '\n';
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

  Located run(std::optional<TracePair> first_look) {
    Located located;
    located.first_look = first_look ? std::move(*first_look) : look(options_.scope, nullptr);
    const TracePair& first = located.first_look;
    const std::optional<Parting> parting = comparison_.first_parting(first.a, first.b);
    located.comparisons = comparison_.count();
    if (parting) {
      latest_ = &first;
      finding_ = explain(comparison_, first, *parting);
      if (a_.can_replay && b_.can_replay && !first.a.samples.empty()) look_closer(*parting);
      finish(first);
      located.finding = std::move(finding_);
    }
    located.notes = comparison_.layout_notes();
    return located;
  }

 private:
  Scope scope_between(std::uint64_t from, std::uint64_t until) const {
    Scope scope;
    scope.from = from;
    scope.until = until;
    scope.hash_ticks = options_.scope.hash_ticks;
    scope.all_states = options_.scope.all_states;
    scope.samples = scope.all_states ? options_.scope.samples : samples_per_finer_look;
    scope.timeout_seconds = options_.scope.timeout_seconds;
    return scope;
  }

  // Starts from kept saves if that leads to the hashes that `known` has at the last tick.
  TracePair look(const Scope& scope, const TracePair* known) {
    if (!saves_) return trace_both(a_, scope, b_, scope);
    const auto resumed = [&](const TemporaryFolder& folder) {
      Scope own = scope;
      own.keep_saves = folder.path().string();
      own.load = latest_kept_save(folder.path(), scope.from.value_or(0)).value_or("").string();
      return own;
    };
    const Scope scope_a = resumed(saves_->a);
    const Scope scope_b = resumed(saves_->b);
    if (scope_a.load.empty() && scope_b.load.empty()) return trace_both(a_, scope_a, b_, scope_b);
    const auto arrives = [&](const Trace& trace, const Trace& before) {
      const Sample* now = trace.find(*scope.until);
      const Sample* then = before.find(*scope.until);
      if (now == nullptr || then == nullptr || now->hash != then->hash) return false;
      // A table that is made once is made again after a load, with draws of its own.
      return before.find(*scope.from) == nullptr ||
             draws_after(trace, *scope.from, *scope.until) ==
                 draws_after(before, *scope.from, *scope.until);
    };
    try {
      TracePair traces = trace_both(a_, scope_a, b_, scope_b);
      if (arrives(traces.a, known->a) && arrives(traces.b, known->b)) return traces;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): then replay from the start.
    }
    saves_.reset();
    return trace_both(a_, scope, b_, scope);
  }

  // Takes the new look as the better one if it shows a parting inside the scope.
  std::optional<Parting> try_look(const Scope& scope) {
    TracePair traces = look(scope, latest_);
    const std::optional<Parting> parting = comparison_.first_parting(traces.a, traces.b);
    if (!parting || (parting->tick <= *scope.from && parting->tick != finding_.tick)) return {};
    closest_ = std::move(traces);
    latest_ = &closest_;
    finding_ = explain(comparison_, closest_, *parting);
    return parting;
  }

  void look_closer(Parting parting) {
    const std::uint64_t start = latest_->a.samples.front().tick;
    if (parting.is_stop) {
      // One side stopped. The runs may have parted some ticks before that.
      if (parting.tick - parting.since <= 1 || parting.tick <= start) return;
      const auto earlier = try_look(scope_between(parting.since, parting.tick - 1));
      if (!earlier) return;
      parting = *earlier;
    }
    while (parting.tick > start && parting.tick - parting.since > 1) {
      const std::optional<Parting> closer = try_look(scope_between(parting.since, parting.tick));
      if (!closer) return give_up();
      parting = *closer;
    }
    // The tick before shows which draw sites are the same on both sides.
    Scope scope = scope_between(parting.tick - std::min<std::uint64_t>(parting.tick - start, 2),
                                parting.tick);
    if (!options_.compare.tolerance) {
      scope.steps = true;
      scope.samples.reset();
      scope.timeout_seconds = timeout_with_steps(scope);
    }
    scope.state = options_.finds_values;
    if (!try_look(scope)) return give_up();
    if (parting.tick == start) finding_.since = start;
    if (options_.finds_values) look_after_system(scope);
  }

  void look_after_system(Scope scope) {
    const Sample* a = closest_.a.find(finding_.tick);
    const Sample* b = closest_.b.find(finding_.tick);
    if (a == nullptr || b == nullptr) return;
    const bool is_last_word = !later_steps_changed_state(*a, finding_.system) ||
                              !later_steps_changed_state(*b, finding_.system);
    if (is_last_word && !a->state.is_null()) return;
    scope.until = finding_.tick;
    scope.state = is_last_word;
    if (scope.steps) scope.state_after = finding_.system;
    after_system_ = look(scope, &closest_);
  }

  void give_up() {
    finding_.notes.emplace_back(
        "a finer replay did not part in the same place, so the result varies from run to run: a "
        "race, a clock or an address");
    if (!options_.finds_values) return;
    Scope scope = scope_between(finding_.tick, finding_.tick);
    scope.state = true;
    after_system_ = trace_both(a_, scope, b_, scope);
  }

  // The states right after the system at fault, or else those at the end of the tick.
  void add_best_values() {
    for (const TracePair* traces : {static_cast<const TracePair*>(&after_system_), latest_}) {
      const Sample* a = traces->a.find(finding_.tick);
      const Sample* b = traces->b.find(finding_.tick);
      if (a == nullptr || b == nullptr) continue;
      const std::string& system = finding_.system;
      for (const auto& [x, y] : {std::pair{&state_after(*a, system), &state_after(*b, system)},
                                 std::pair{&a->state, &b->state}}) {
        if (add_values(finding_, comparison_, *x, *y, traces->a.end.floats)) return keep(*x, *y);
      }
    }
  }

  void keep(const Json& a, const Json& b) {
    const fs::path folder =
        options_.state_folder.empty() ? make_kept_folder() : options_.state_folder;
    fs::create_directories(folder);
    finding_.state_files.resize(2);
    for_each_job(2, [&](std::size_t side) {
      const std::string name = formatted("tick-{}-{}", finding_.tick, side == 0 ? 'a' : 'b');
      finding_.state_files[side] = keep_state(folder, name, side == 0 ? a : b).string();
    });
  }

  Unlike what_is_unlike(const TracePair& traces) const {
    const std::string& a = traces.a.header.build;
    const std::string& b = traces.b.header.build;
    Unlike unlike = options_.unlike;
    unlike.compilers |= !have_one_argument_order(a, b);
    unlike.flags |= a != b;
    unlike.math_libraries |= !a_.can_replay || !b_.can_replay;  // Another machine's, perhaps.
    return unlike;
  }

  void finish(const TracePair& first_look) {
    finding_.a = a_.name;
    finding_.b = b_.name;
    add_best_values();
    add_suggestions(finding_, what_is_unlike(first_look));
    if (!options_.compare.tolerance) {
      finding_.spread = spread_of(comparison_, first_look.a, first_look.b);
    }
    for (std::string& note : comparison_.layout_notes()) finding_.notes.push_back(std::move(note));
  }

  const Side& a_;
  const Side& b_;
  const LocateOptions& options_;
  Comparison comparison_;
  std::unique_ptr<SaveFolders> saves_;
  Finding finding_;
  const TracePair* latest_ = nullptr;
  TracePair closest_;
  TracePair after_system_;
};

}  // namespace

Options comparing_options(LocateOptions& options) {
  return {
      list_option("--on", "FIELD", "Compare only this field, or \"draws\"", options.compare.on),
      {"--every-tick", "", "Also find a difference that heals before the next checkpoint",
       [&options](const std::string&) { options.scope.hash_ticks = Ranges::all(); },
       [&options] { return std::vector<std::string>(options.scope.hash_ticks ? 1 : 0); }},
      timeout_option(options.scope.timeout_seconds),
  };
}

Located locate(const Side& a, const Side& b, const LocateOptions& options,
               std::optional<TracePair> first_look) {
  return Locator(a, b, options).run(std::move(first_look));
}

}  // namespace reprise
