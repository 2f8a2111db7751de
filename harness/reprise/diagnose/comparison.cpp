#include <reprise/diagnose/comparison.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

constexpr std::string_view draws_selector = "draws";

void learn_paths(const Trace& trace, std::set<std::string>& paths) {
  const FieldTable* learnt = nullptr;
  for (const Sample& sample : trace.samples) {
    if (learnt != nullptr && sample.fields.has_paths_of(*learnt)) continue;
    learnt = &sample.fields;
    paths.insert(learnt->paths().begin(), learnt->paths().end());
  }
}

void note_paths_missing_from(const std::set<std::string>& others, const Sample& sample,
                             std::set<std::string>& missing) {
  for (const std::string& path : sample.fields.paths()) {
    if (!others.contains(path)) missing.insert(path);
  }
}

// A vector is named once, and not again for its elements.
std::vector<std::string> outermost_paths(const std::set<std::string>& paths) {
  std::vector<std::string> outermost;
  for (const std::string& path : paths) {
    const auto holds = [&](const std::string& outer) { return is_within(path, outer); };
    if (std::none_of(outermost.begin(), outermost.end(), holds)) outermost.push_back(path);
  }
  return outermost;
}

bool has_step(std::span<const Step> steps, const std::string& system) {
  return std::any_of(steps.begin(), steps.end(),
                     [&](const Step& step) { return step.system == system; });
}

// How many steps of each side to weigh against each other next.
std::pair<std::size_t, std::size_t> next_steps(std::span<const Step> a, std::span<const Step> b) {
  if (a.empty() || b.empty()) return {a.empty() ? 0 : 1, b.empty() ? 0 : 1};
  if (a[0].system == b[0].system) return {1, 1};
  const bool comes_in_b = has_step(b, a[0].system);
  const bool comes_in_a = has_step(a, b[0].system);
  if (comes_in_a != comes_in_b) return {comes_in_a ? 1 : 0, comes_in_b ? 1 : 0};
  if (!comes_in_a) {  // Renamed, unless one is a step of the harness's own.
    if (a[0].system.starts_with('(')) return {1, 0};
    return {b[0].system.starts_with('(') ? 0 : 1, 1};
  }
  // The order differs: go on until both have run the same systems.
  std::map<std::string_view, int> lead;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (++lead[a[i].system] == 0) lead.erase(a[i].system);
    if (--lead[b[i].system] == 0) lead.erase(b[i].system);
    if (lead.empty()) return {i + 1, i + 1};
  }
  return {a.size(), b.size()};
}

}  // namespace

std::optional<Parting> Comparison::first_parting(const Trace& a, const Trace& b) {
  learn_paths(a, paths_a_);
  learn_paths(b, paths_b_);
  const std::uint64_t stop = std::min(a.end.failure ? a.end.failure->tick : never,
                                      b.end.failure ? b.end.failure->tick : never);
  std::optional<std::uint64_t> agreed;
  for (const Sample& in_a : a.samples) {
    const Sample* in_b = b.find(in_a.tick);
    if (in_b == nullptr) continue;
    if (count_++ == 0) refuse_empty_selection();
    if (differ(in_a, *in_b)) return Parting{in_a.tick, agreed.value_or(0)};
    agreed = in_a.tick;
    if (in_a.hash == in_b->hash) continue;
    note_paths_missing_from(paths_b_, in_a, only_in_a_);
    note_paths_missing_from(paths_a_, *in_b, only_in_b_);
  }
  if (stop != never) return Parting{stop, std::min(stop, agreed.value_or(0))};
  if (!agreed) throw Error("the two traces have no tick in common, so nothing was compared");
  return std::nullopt;
}

void Comparison::refuse_empty_selection() const {
  std::vector<std::string_view> shared;
  for (const std::string& path : paths_a_) {
    if (paths_b_.contains(path)) shared.emplace_back(path);
  }
  if (shared.empty() && options_.on.empty() && !options_.same_source) {
    throw Error("the two sides have no field in common; to compare draws alone, add --on draws");
  }
  for (const std::string& field : options_.on) {
    const auto matches = [&](std::string_view path) { return is_within(path, field); };
    if (field == draws_selector || std::any_of(shared.begin(), shared.end(), matches)) continue;
    throw Error(formatted("--on: the two sides do not both have a field {}; {}", in_quotes(field),
                          suggestion(field, shared)));
  }
}

std::vector<std::string> Comparison::layout_notes() const {
  std::vector<std::string> notes;
  for (const auto& [side, paths] : {std::pair{'a', &only_in_a_}, std::pair{'b', &only_in_b_}}) {
    if (paths->empty()) continue;
    notes.push_back(
        formatted("only in {}, and not compared: {}", side, joined(outermost_paths(*paths))));
  }
  return notes;
}

bool Comparison::is_selected(std::string_view path) const {
  const auto holds = [&](const std::string& field) { return is_within(path, field); };
  return options_.on.empty() || std::any_of(options_.on.begin(), options_.on.end(), holds);
}

bool Comparison::counts(const std::string& path) const {
  return is_selected(path) &&
         (options_.same_source || (paths_a_.contains(path) && paths_b_.contains(path)));
}

bool Comparison::compares_draws() const {
  return !options_.tolerance && is_selected(draws_selector);
}

std::vector<std::string> Comparison::differing_paths(const FieldHashes& a,
                                                     const FieldHashes& b) const {
  FieldHashes unequal;
  std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(),
                                std::inserter(unequal, unequal.end()));
  std::vector<std::string> paths;
  for (const auto& [path, hash] : unequal) {
    if (counts(path)) paths.push_back(path);
  }
  return paths;
}

std::vector<std::string> Comparison::differing_paths(const FieldTable& a,
                                                     const FieldTable& b) const {
  return a == b ? std::vector<std::string>() : differing_paths(a.by_path(), b.by_path());
}

std::vector<std::string> Comparison::differing_paths(const Sample& a, const Sample& b) const {
  const bool both_looked_between = a.since == b.since && !a.between.empty() && !b.between.empty();
  std::vector<std::string> paths = differing_paths(a.fields, b.fields);
  return paths.empty() && both_looked_between ? differing_paths(a.between, b.between) : paths;
}

bool Comparison::draws_differ(const Sample& a, const Sample& b) const {
  if (!compares_draws() || a.since != b.since) return false;
  if (a.draw_hash != b.draw_hash) return true;
  if (options_.same_source) return a.draws != b.draws;
  return std::any_of(a.draws.begin(), a.draws.end(), [&](const auto& entry) {
    return b.draws.contains(entry.first) && b.draws.at(entry.first) != entry.second;
  });
}

bool Comparison::differ(const Sample& a, const Sample& b) const {
  if (options_.tolerance && !a.state.is_null() && !b.state.is_null()) {
    bool found = false;
    each_differing_value(a.state, b.state,
                         [&](const std::string&, const Json*, const Json*) { found = true; });
    return found;
  }
  // A sample may hold a state hash and no more.
  const bool hash_decides = a.fields.empty() || b.fields.empty() || a.fields == b.fields;
  if (hash_decides && options_.on.empty() && a.hash != b.hash) return true;
  return draws_differ(a, b) ||
         (!a.fields.empty() && !b.fields.empty() && !differing_paths(a, b).empty());
}

void Comparison::each_differing_value(const Json& a, const Json& b, DifferenceVisitor visit) const {
  each_difference(a, b, [&](const std::string& path, const Json* in_a, const Json* in_b) {
    if (!options_.on.empty() && !is_selected(without_indices(path))) return;
    if (in_a == nullptr || in_b == nullptr) {
      const std::string field = without_indices(path);
      const std::set<std::string>& layout = in_a != nullptr ? only_in_a_ : only_in_b_;
      const auto holds = [&](const std::string& only) { return is_within(only, field); };
      if (!field.ends_with(']') && std::any_of(layout.begin(), layout.end(), holds)) return;
    } else if (options_.tolerance && in_a->is_number() && in_b->is_number()) {
      const double x = in_a->to_double();
      const double y = in_b->to_double();
      if (std::fabs(x - y) <= *options_.tolerance * std::max(std::fabs(x), std::fabs(y))) return;
    }
    visit(path, in_a, in_b);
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
