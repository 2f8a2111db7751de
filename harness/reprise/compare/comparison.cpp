#include <reprise/compare/comparison.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

void learn_paths(const Trace& trace, FieldPaths& paths) {
  for (const auto table : {&Sample::fields, &Sample::between}) {
    const FieldTable* learnt = nullptr;
    for (const Sample& sample : trace.samples) {
      if (learnt != nullptr && (sample.*table).has_paths_of(*learnt)) continue;
      learnt = &(sample.*table);
      paths.insert(learnt->paths().begin(), learnt->paths().end());
    }
  }
}

void note_paths_missing_from(const FieldPaths& others, const Sample& sample, FieldPaths& missing) {
  for (const FieldPath& path : sample.fields.paths()) {
    if (!others.contains(path) && !path.is_presence()) missing.insert(path);
  }
}

bool has_step(std::span<const Step> steps, const StepName& system) {
  return std::any_of(steps.begin(), steps.end(),
                     [&](const Step& step) { return step.system == system; });
}

// How many steps of each side to compare next, as one unit. It is one each while they run the same
// systems, and none on the side that lacks the other's next system.
std::pair<std::size_t, std::size_t> next_steps(std::span<const Step> a, std::span<const Step> b) {
  if (a.empty() || b.empty()) return {a.empty() ? 0 : 1, b.empty() ? 0 : 1};
  if (a[0].system == b[0].system) return {1, 1};
  const bool comes_in_b = has_step(b, a[0].system);
  const bool comes_in_a = has_step(a, b[0].system);
  if (comes_in_a != comes_in_b) return {comes_in_a ? 1 : 0, comes_in_b ? 1 : 0};
  if (!comes_in_a) {  // A system was renamed, unless one is a step of the harness's own.
    if (!a[0].system.is_system()) return {1, 0};
    return {b[0].system.is_system() ? 1 : 0, 1};
  }
  // The order differs: go on until both have run the same systems.
  std::map<std::string_view, int> lead;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (++lead[a[i].system.text] == 0) lead.erase(a[i].system.text);
    if (--lead[b[i].system.text] == 0) lead.erase(b[i].system.text);
    if (lead.empty()) return {i + 1, i + 1};
  }
  return {a.size(), b.size()};
}

}  // namespace

std::optional<Divergence> Comparison::first_divergence(const Trace& a, const Trace& b,
                                                       std::optional<StateSource> states) {
  learn_paths(a, paths_a_);
  learn_paths(b, paths_b_);
  for (const Trace* trace : {&a, &b}) keys_.insert(trace->end.keys.begin(), trace->end.keys.end());
  knows_presence_ = (a.header.reprise_trace == 1) == (b.header.reprise_trace == 1);
  const std::uint64_t stop = std::min(a.end.failure ? a.end.failure->tick : never,
                                      b.end.failure ? b.end.failure->tick : never);
  // The state before the first tick is no evidence, unless the run has no ticks.
  const auto only_starts = [](const Trace& trace, const Sample& sample) {
    return &sample == &trace.samples.front() && trace.samples.size() > 1;
  };
  std::optional<std::uint64_t> agreed;
  for (const Sample& in_a : a.samples) {
    const Sample* in_b = b.find(in_a.tick);
    if (in_b == nullptr) continue;
    if (!agreed && stop == never) refuse_unknown_fields();
    if (in_a.hash != Hash{} || in_a.draw_hash != Hash{}) ++count_;
    if (options_.tolerance ? differ_beyond_tolerance(in_a, *in_b, states) : differ(in_a, *in_b)) {
      has_diverged_ = true;
      return Divergence{in_a.tick, agreed.value_or(0)};
    }
    if (agreed && in_a.tick - *agreed > 1) {
      has_skipped_ticks_ |= !compares_between(in_a, *in_b);
      has_thinned_ticks_ |= in_a.thinned.has_value();
    }
    agreed = in_a.tick;
    if (!only_starts(a, in_a) && !only_starts(b, *in_b)) {
      evidence_.add(in_a, *in_b, [&](const FieldPath& path) { return is_compared(path); });
    }
    if (in_a.hash == in_b->hash) continue;
    note_paths_missing_from(paths_b_, in_a, only_in_a_);
    note_paths_missing_from(paths_a_, *in_b, only_in_b_);
  }
  if (stop != never) {
    has_diverged_ = true;
    return Divergence{stop, std::min(stop, agreed.value_or(0)), true};
  }
  if (!has_diverged_) evidence_.expect_enough();
  return std::nullopt;
}

void Comparison::refuse_unknown_fields() const {
  if (selected_.empty()) return;
  FieldPaths shared;
  std::vector<std::string_view> names;
  for (const FieldPath& path : paths_a_) {
    if (!paths_b_.contains(path)) continue;
    shared.insert(path);
    names.emplace_back(path.text());
  }
  for (const FieldPath& field : selected_) {
    if (field.text() == draws_selector || has_field(shared, field)) continue;
    throw Error(formatted("--on: the two sides do not both have a field {}; {}",
                          in_quotes(field.text()), suggestion(field.text(), names)));
  }
}

std::vector<std::string> Comparison::layout_notes() const {
  std::vector<std::string> notes;
  for (const auto& [side, paths] : {std::pair{'a', &only_in_a_}, std::pair{'b', &only_in_b_}}) {
    if (paths->empty()) continue;
    notes.push_back(formatted("only in {}, and not compared: {}", side,
                              joined(texts_of(outermost_paths(*paths)))));
  }
  return notes;
}

std::optional<std::string> Comparison::coverage_note() const {
  if (options_.tolerance) return "a tolerance compares the checkpoints alone";
  if (!has_skipped_ticks_ && !has_thinned_ticks_) return std::nullopt;
  return has_skipped_ticks_
             ? "some ticks were not compared, since the two sides did not hash the same ones"
             : "the state is large, so only a seeded sample of its ticks was hashed; "
               "--every-tick hashes all";
}

bool Comparison::is_selected(const FieldPath& path) const {
  const auto holds = [&](const FieldPath& field) { return path.is_within(field); };
  return selected_.empty() || std::any_of(selected_.begin(), selected_.end(), holds);
}

bool Comparison::is_compared(const FieldPath& path) const {
  if (!is_selected(path) || (path.is_presence() && !knows_presence_)) return false;
  const FieldPath field = path.without_presence();
  return options_.same_source || (paths_a_.contains(field) && paths_b_.contains(field));
}

// Whether a value that only one side has is a member that the other build lacks altogether. That is
// a change of layout and no divergence, whereas an extra element of a list is one.
bool Comparison::is_layout(const FieldPath& field, bool is_in_a) const {
  return !options_.same_source && !field.is_elements() &&
         has_field(is_in_a ? paths_a_ : paths_b_, field) &&
         !has_field(is_in_a ? paths_b_ : paths_a_, field);
}

bool Comparison::compares_draws() const {
  return !options_.tolerance && !options_.ignores_draws && is_selected(FieldPath(draws_selector));
}

std::vector<FieldPath> Comparison::differing_paths(const FieldHashes& a,
                                                   const FieldHashes& b) const {
  FieldHashes unequal;
  std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(),
                                std::inserter(unequal, unequal.end()));
  std::vector<FieldPath> paths;
  for (const auto& [path, hash] : unequal) {
    if (is_compared(path)) paths.push_back(path);
  }
  return paths;
}

std::vector<FieldPath> Comparison::differing_paths(const FieldTable& a, const FieldTable& b) const {
  return a == b ? std::vector<FieldPath>() : differing_paths(a.by_path(), b.by_path());
}

std::vector<FieldPath> Comparison::differing_paths(const Sample& a, const Sample& b) const {
  std::vector<FieldPath> paths = differing_paths(a.fields, b.fields);
  return paths.empty() && compares_between(a, b) ? differing_paths(a.between, b.between) : paths;
}

// One program picks other ticks to hash only after its states have differed.
bool Comparison::compares_between(const Sample& a, const Sample& b) const {
  return a.since == b.since && !a.between.empty() && !b.between.empty() &&
         (options_.same_source || a.thinned == b.thinned) && !options_.tolerance;
}

bool Comparison::draws_differ(const Sample& a, const Sample& b) const {
  if (!compares_draws() || a.since != b.since) return false;
  if (a.draw_hash != b.draw_hash) return true;
  if (options_.same_source) return a.draws != b.draws;
  return std::any_of(a.draws.begin(), a.draws.end(), [&](const auto& entry) {
    return b.draws.contains(entry.first) && b.draws.at(entry.first) != entry.second;
  });
}

bool Comparison::differ_beyond_tolerance(const Sample& a, const Sample& b,
                                         std::optional<StateSource> states) const {
  if (a.hash == b.hash) return false;
  StatePair pair{a.state, b.state};
  if ((pair.a.empty() || pair.b.empty()) && states) pair = (*states)(a.tick);
  if (pair.a.empty() || pair.b.empty()) {
    throw Error(
        formatted("--tolerance needs both states, and a side has none of tick {}; make a "
                  "trace with --all-states",
                  a.tick));
  }
  bool found = false;
  each_differing_value(pair.a, pair.b, [&](const Difference&) { found = true; });
  return found;
}

bool Comparison::differ(const Sample& a, const Sample& b) const {
  // A sample may hold a state hash and no more.
  const bool hash_decides = a.fields.empty() || b.fields.empty() || a.fields == b.fields;
  const auto hash_of_sample = [&](const Sample& sample) {
    return knows_presence_ ? sample.hash : hash_without_presence(sample);
  };
  if (hash_decides && options_.on.empty() && hash_of_sample(a) != hash_of_sample(b)) return true;
  return draws_differ(a, b) ||
         (!a.fields.empty() && !b.fields.empty() && !differing_paths(a, b).empty());
}

void Comparison::each_differing_value(const JsonText& a, const JsonText& b,
                                      DifferenceVisitor visit) const {
  FieldPaths fields = paths_a_;
  fields.insert(paths_b_.begin(), paths_b_.end());
  // Under a tolerance this decides the verdict, which must go by position as the hash does.
  const ListMatching matching = options_.tolerance ? ListMatching{} : ListMatching{true, keys_};
  each_difference(a, b, fields, matching, [&](const Difference& difference) {
    const auto& [field, place, in_a, in_b] = difference;
    // A value that only one side has may hold a selected field.
    const auto holds = [&](const FieldPath& selected) {
      return selected.is_within(difference.field);
    };
    if (!is_selected(field) && std::none_of(selected_.begin(), selected_.end(), holds)) {
      return;
    }
    if (in_a == nullptr || in_b == nullptr) {
      if (is_layout(field, in_a != nullptr)) return;
    } else if (options_.tolerance && in_a->is_number() && in_b->is_number()) {
      const double x = in_a->to_double();
      const double y = in_b->to_double();
      if (std::fabs(x - y) <= *options_.tolerance * std::max(std::fabs(x), std::fabs(y))) return;
    }
    visit(difference);
  });
}

bool Comparison::effects_differ(std::span<const Step> a, std::span<const Step> b) const {
  const auto effects = [](std::span<const Step> steps) {
    std::pair<FieldHashes, std::vector<Hash>> all;
    for (const Step& step : steps) {
      for (const auto& [path, hash] : step.changed) all.first[path] = hash;
      if (step.draw_hash != Hash{}) all.second.push_back(step.draw_hash);
    }
    return all;
  };
  const auto [changed_a, draws_a] = effects(a);
  const auto [changed_b, draws_b] = effects(b);
  return (compares_draws() && draws_a != draws_b) || !differing_paths(changed_a, changed_b).empty();
}

std::optional<std::pair<StepsAtFault, StepsAtFault>> Comparison::steps_at_fault(
    const Sample& a, const Sample& b) const {
  if (a.steps.empty() && b.steps.empty()) return std::nullopt;
  StepsAtFault in_a{a.steps};
  StepsAtFault in_b{b.steps};
  while (in_a.end < a.steps.size() || in_b.end < b.steps.size()) {
    const auto [count_a, count_b] =
        next_steps(in_a.tick.subspan(in_a.end), in_b.tick.subspan(in_b.end));
    in_a.begin = std::exchange(in_a.end, in_a.end + count_a);
    in_b.begin = std::exchange(in_b.end, in_b.end + count_b);
    if (effects_differ(in_a.steps(), in_b.steps())) return std::pair{in_a, in_b};
  }
  return std::nullopt;
}

}  // namespace reprise
