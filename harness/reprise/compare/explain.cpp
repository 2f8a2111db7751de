#include <reprise/compare/explain.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/format.hpp>

#include <algorithm>

namespace reprise {
namespace {

void explain_stop(Finding& finding, const TracePair& traces) {
  std::vector<std::string> causes;
  for (const auto& [side, trace] : {std::pair{'a', &traces.a}, std::pair{'b', &traces.b}}) {
    const std::optional<RunFailure>& failure = trace->end.failure;
    if (!failure || failure->tick != finding.tick) continue;
    causes.push_back(formatted("{} {}", side, failure->cause));
    finding.system = failure->system;
  }
  finding.cause = {Cause::Kind::run_stopped, joined(causes, "; ")};
  finding.since = finding.tick - std::min<std::uint64_t>(finding.tick, 1);
}

std::string systems_of(std::span<const Step> steps) {
  std::vector<std::string> names;
  for (const Step& step : steps) names.push_back(step.system.text);
  return joined(names);
}

void explain_steps(Finding& finding, const Comparison& comparison, const TracePair& traces,
                   const StepsAtFault& a, const StepsAtFault& b) {
  REPRISE_ASSERT(!a.steps().empty() || !b.steps().empty());
  const Step& first = b.steps().empty() ? a.steps().front() : b.steps().front();
  finding.system = first.system;
  if (a.steps().size() > 1) {
    finding.notes.push_back(formatted("the systems run in another order: a runs {}; b runs {}",
                                      systems_of(a.steps()), systems_of(b.steps())));
  } else if ((a.steps().empty() || b.steps().empty()) && first.system.is_system()) {
    finding.notes.push_back(
        formatted("only {} runs this system here", b.steps().empty() ? 'a' : 'b'));
  }
  if (a.steps().size() <= 1) {
    const FieldHashes none;
    finding.paths =
        texts_of(comparison.differing_paths(a.steps().empty() ? none : a.steps()[0].changed,
                                            b.steps().empty() ? none : b.steps()[0].changed));
  }
  finding.draw = first_differing_draw(a, b, SiteMatch(traces.a, traces.b));
  if (finding.draw && finding.system.kind == StepKind::frame) {
    // A renderer may have a generator of its own, so a draw here proves nothing.
    finding.notes.emplace_back("the frame drew: from the simulation's generator, if that differs");
  }
  if (!finding.draw) finding.suspects = lines_that_drew_twice(b.steps());
  if (!finding.draw && !first.draws.value.empty()) {
    finding.cause = {Cause::Kind::values_changed, "same draws, other state"};
  }
}

void explain_draw_counts(Finding& finding, const Sample& a, const Sample& b) {
  std::map<std::string, std::pair<std::uint64_t, std::uint64_t>> counts;
  for (const auto& [system, count] : a.draws) counts[system].first = count;
  for (const auto& [system, count] : b.draws) counts[system].second = count;
  std::vector<std::string> moved;
  for (const auto& [system, pair] : counts) {
    if (pair.first == pair.second) continue;
    moved.push_back(formatted("{} (a {}, b {})", system, pair.first, pair.second));
  }
  finding.notes.push_back(moved.empty() ? "as many draws, with other values"
                                        : "draw counts differ in " + joined(moved));
}

bool are_the_same_values_reordered(const Finding& finding) {
  if (finding.field_count < 2 || finding.field_count != finding.fields.size()) return false;
  std::multiset<std::string_view> in_a;
  std::multiset<std::string_view> in_b;
  for (const FieldDifference& field : finding.fields) {
    in_a.insert(field.a);
    in_b.insert(field.b);
  }
  return in_a == in_b;
}

std::optional<std::uint64_t> most_ulps(const Finding& finding) {
  std::optional<std::uint64_t> most;
  for (const FieldDifference& field : finding.fields) {
    if (!field.ulps) return std::nullopt;
    most = std::max(most.value_or(0), *field.ulps);
  }
  return most;
}

bool are_zeros_of_other_signs(const Finding& finding) {
  const auto is_so = [](const FieldDifference& field) { return field.ulps == 0U; };
  return !finding.fields.empty() &&
         std::all_of(finding.fields.begin(), finding.fields.end(), is_so);
}

// The most ulps by which the fields differ, if rounding could explain that.
std::optional<std::uint64_t> rounding_ulps(const Finding& finding) {
  constexpr std::uint64_t most_from_rounding = 64;
  const std::optional<std::uint64_t> ulps = most_ulps(finding);
  return ulps <= most_from_rounding ? ulps : std::nullopt;
}

std::string_view causes_of_rounding(BuildDifferences differences) {
  if (differences.compilers || differences.flags) {
    return "contraction or libm, excess precision, or the order of a sum";
  }
  return differences.math_libraries
             ? "a math function that goes by the library or the processor, or the order of a sum"
             : "a changed formula or constant, or the order of a sum";
}

std::string suggestion_for(const Finding& finding, BuildDifferences differences) {
  if (finding.system.empty()) return {};  // With no system, all may be knock-on effects.
  if (finding.system.kind == StepKind::frame)
    return "a frame changed the state; frames must only read";
  if (finding.system.kind == StepKind::reload && !finding.paths.empty()) {
    return "the save and load do not bring these fields back as they were";
  }
  if (finding.system.kind == StepKind::autosave) return "saving changed the game that plays on";
  if (finding.system.kind == StepKind::rollback && !finding.paths.empty()) {
    return "after the rollback, these fields still hold what the wrong ticks left";
  }
  if (finding.draw) {
    if (finding.draw->change == DrawChange::moved) return "same draws, other order";
    if (finding.draw->change != DrawChange::other_value) return {};
    return "the same draw gave another value: its generator's state differs, and is not hashed";
  }
  if (are_zeros_of_other_signs(finding)) {
    return "only the sign of a zero differs: a negation, or a min or max of 0 and -0";
  }
  if (const std::optional<std::uint64_t> ulps = rounding_ulps(finding)) {
    return formatted("{}, same draws: {}", counted(*ulps, "ulp"), causes_of_rounding(differences));
  }
  if (!are_the_same_values_reordered(finding)) return {};
  return formatted("same values, other order: a hash map's order, {}",
                   differences.compilers ? "a sort with ties, or the order of arguments"
                                         : "or a sort with ties");
}

}  // namespace

Finding explain(const Comparison& comparison, const TracePair& traces, Divergence divergence) {
  Finding finding;
  finding.tick = divergence.tick;
  finding.since = divergence.since;
  const Sample* a = traces.a.find(divergence.tick);
  const Sample* b = traces.b.find(divergence.tick);
  if (divergence.is_stop) {
    explain_stop(finding, traces);
    return finding;
  }
  REPRISE_ASSERT(a != nullptr && b != nullptr);
  finding.label = b->label;
  finding.paths = texts_of(comparison.differing_paths(*a, *b));
  if (const auto steps = comparison.steps_at_fault(*a, *b); steps && finding.is_exact()) {
    explain_steps(finding, comparison, traces, steps->first, steps->second);
  } else if (comparison.draws_differ(*a, *b)) {
    explain_draw_counts(finding, *a, *b);
  }
  return finding;
}

bool add_values(Finding& finding, const Comparison& comparison, const JsonText& a,
                const JsonText& b, const FieldPaths& float_paths) {
  constexpr std::size_t most_kept = 400;
  constexpr std::size_t most_of_one_column = 100;
  std::map<FieldPath, std::size_t> kept_by_column;
  if (a.empty() || b.empty()) return false;
  finding.field_count = 0;
  finding.fields.clear();
  comparison.each_differing_value(a, b, [&](const Difference& difference) {
    ++finding.field_count;
    if (finding.fields.size() == most_kept ||
        ++kept_by_column[difference.field] > most_of_one_column)
      return;
    finding.fields.push_back(describe_difference(difference, float_paths));
  });
  return finding.field_count > 0;
}

std::vector<Spread> spread_of(const Comparison& comparison, const Trace& a, const Trace& b) {
  std::vector<Spread> spread;
  for (const Sample& in_a : a.samples) {
    const Sample* in_b = b.find(in_a.tick);
    if (in_b == nullptr) continue;
    std::set<std::string> fields;
    for (const FieldPath& path : comparison.differing_paths(in_a, *in_b)) {
      fields.insert(path.top_level().text());
    }
    if (comparison.draws_differ(in_a, *in_b)) fields.emplace("(draws)");
    spread.push_back({in_a.tick, {fields.begin(), fields.end()}});
  }
  return spread;
}

void add_suggestions(Finding& finding, BuildDifferences differences) {
  // Two draws in one expression are suspect only between compilers, which may evaluate arguments in
  // different orders. Swapped draws would also change values by far more than rounding does.
  if (!differences.compilers || rounding_ulps(finding)) finding.suspects.clear();
  std::string suggestion = suggestion_for(finding, differences);
  if (!suggestion.empty()) finding.notes.insert(finding.notes.begin(), std::move(suggestion));
}

}  // namespace reprise
