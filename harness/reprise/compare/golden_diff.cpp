#include <reprise/compare/golden_diff.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/format.hpp>
#include <reprise/formats/step_log.hpp>
#include <reprise/formats/ticks.hpp>

#include <algorithm>
#include <set>

namespace reprise {
namespace {

template <class Value>
std::map<std::string, Value> by_name(const std::vector<std::string>& names,
                                     const std::vector<Value>& values) {
  std::map<std::string, Value> named;
  for (std::size_t i = 0; i < names.size(); ++i) named[names[i]] = values[i];
  return named;
}

// The paths that only `paths` has because the state's layout changed. A path may also come or go
// with the contents of its container, as when a list is no longer empty, and that is left out.
std::vector<FieldPath> layout_only_in(const FieldHashes& paths, const FieldHashes& others) {
  const auto has_changed = [&](const FieldPath& container) {
    const auto own = paths.find(container);
    const auto other = others.find(container);
    return own != paths.end() && other != others.end() && own->second != other->second;
  };
  if (has_changed(FieldPath())) return {};
  FieldPaths only;
  for (const auto& [path, hash] : paths) {
    if (others.contains(path.without_presence())) continue;
    const std::vector<FieldPath> outer = path.outer_paths();
    if (std::none_of(outer.begin(), outer.end(), has_changed)) only.insert(only.end(), path);
  }
  return outermost_paths(only);
}

class GoldenComparison {
 public:
  GoldenComparison(const Golden& stored, const Golden& now)
      : stored_(stored),
        now_(now),
        went_(layout_only_in(stored.end.paths, now.end.paths)),
        came_(layout_only_in(now.end.paths, stored.end.paths)) {
    for (const FieldPath& path : went_) reshaped_.insert(path.top_level().text());
    for (const FieldPath& path : came_) reshaped_.insert(path.top_level().text());
  }

  std::optional<Finding> run() const {
    REPRISE_ASSERT(!now_.checkpoints.empty() &&
                   now_.checkpoints.size() == stored_.checkpoints.size());
    Finding finding;
    finding.tick = now_.checkpoints.back().tick;
    finding.since = now_.checkpoints.front().tick;
    bool differs = false;
    for (std::size_t i = 0; i < now_.checkpoints.size() && !differs; ++i) {
      differs = explain_checkpoint(i, finding);
    }
    if (!differs) {
      finding.paths = moved_paths();
      if (finding.paths.empty() && reshaped_.empty()) return std::nullopt;
      finding.cause = {Cause::Kind::values_changed, "values changed"};
      if (finding.paths.empty()) {
        finding.paths = replaced_paths();
        finding.cause =
            finding.paths.empty()
                ? Cause{Cause::Kind::layout_changed,
                        "layout only: all other fields and draws are the same"}
                : Cause{Cause::Kind::values_changed,
                        "fields were replaced, and no new one holds the values that these did"};
      }
    }
    if (!came_.empty()) finding.notes.push_back("fields that came: " + joined(texts_of(came_)));
    if (!went_.empty()) finding.notes.push_back("fields that went: " + joined(texts_of(went_)));
    finding.spread = spread();
    return finding;
  }

 private:
  std::vector<std::string> moved_paths() const {
    std::vector<std::string> moved;
    for (const auto& [path, hash] : now_.end.paths) {
      const auto before = stored_.end.paths.find(path);
      if (before != stored_.end.paths.end() && before->second != hash) moved.push_back(path.text());
    }
    for (std::string& path : paths_moved_between()) {
      if (std::count(moved.begin(), moved.end(), path) == 0) moved.push_back(std::move(path));
    }
    // A field that both have, and that only one of them gives for every element.
    for (const auto& [one, other] : {std::pair{&stored_, &now_}, std::pair{&now_, &stored_}}) {
      for (const auto& [path, hash] : one->end.paths) {
        const FieldHashes& others = other->end.paths;
        if (!others.contains(path) && others.contains(path.without_presence()))
          moved.push_back(path.text());
      }
    }
    return moved;
  }

  // A state that has grown may have other ticks hashed, and then those say nothing.
  bool compares_between() const {
    return stored_.end.thinned == now_.end.thinned || reshaped_.empty();
  }

  // Over the whole run, so later effects are among them.
  std::vector<std::string> paths_moved_between() const {
    if (!stored_.end.between || !now_.end.between || !compares_between()) return {};
    std::vector<std::string> moved;
    for (const auto& [path, hash] : changes_between(*stored_.end.between, *now_.end.between)) {
      const bool is_in_both = hash != Hash{} && stored_.end.between->contains(path);
      if (is_in_both || !reshaped_.contains(path.top_level().text())) moved.push_back(path.text());
    }
    return moved;
  }

  // A path's hash does not depend on its name, so a field that was only renamed has a new path
  // with the same hash. These are the old paths that have none.
  std::vector<std::string> replaced_paths() const {
    if (came_.empty()) return {};
    std::multiset<Hash> new_hashes;
    for (const auto& [path, hash] : now_.end.paths) {
      if (!stored_.end.paths.contains(path)) new_hashes.insert(hash);
    }
    std::vector<std::string> replaced;
    for (const auto& [path, hash] : stored_.end.paths) {
      if (now_.end.paths.contains(path)) continue;
      if (new_hashes.extract(hash).empty()) replaced.push_back(path.text());
    }
    return replaced;
  }

  std::vector<std::string> moved_fields(std::size_t index) const {
    if (stored_.header.fields.empty()) return {};
    auto before = by_name(stored_.header.fields, stored_.checkpoints[index].fields);
    std::vector<std::string> moved;
    for (const auto& [field, hash] : by_name(now_.header.fields, now_.checkpoints[index].fields)) {
      if (!reshaped_.contains(field) && before[field] != hash) moved.push_back(field);
    }
    return moved;
  }

  std::vector<std::string> moved_draw_counts(std::size_t index) const {
    auto before = by_name(stored_.header.systems, stored_.checkpoints[index].draws);
    auto after = by_name(now_.header.systems, now_.checkpoints[index].draws);
    for (const auto& [system, count] : before) after.emplace(system, 0);
    std::vector<std::string> moved;
    for (const auto& [system, count] : after) {
      if (before[system] == count) continue;
      moved.push_back(formatted("{} ({} -> {})", system, before[system], count));
    }
    return moved;
  }

  bool explain_checkpoint(std::size_t index, Finding& finding) const {
    const Golden::Checkpoint& before = stored_.checkpoints[index];
    const Golden::Checkpoint& after = now_.checkpoints[index];
    const std::vector<std::string> fields = moved_fields(index);
    const std::vector<std::string> counts = moved_draw_counts(index);
    const bool draws_moved = !counts.empty() || before.draw_hash != after.draw_hash;
    const bool hash_moved =
        before.tick != after.tick || (reshaped_.empty() && before.hash != after.hash);
    const bool checkpoint_moved = draws_moved || hash_moved || !fields.empty();
    if (!checkpoint_moved && (!reshaped_.empty() || before.between == after.between)) return false;
    finding.tick = after.tick;
    finding.since = now_.checkpoints[index == 0 ? 0 : index - 1].tick;
    finding.paths = fields;
    finding.cause = draws_moved
                        ? Cause{Cause::Kind::draws_changed, "draws changed"}
                        : Cause{Cause::Kind::values_changed, "values changed, with the same draws"};
    if (!checkpoint_moved) {
      finding.paths = paths_moved_between();
      finding.cause.text =
          "values changed between two checkpoints, and were the same again by the second";
    }
    if (!counts.empty()) finding.notes.push_back("draw counts moved in " + joined(counts));
    if (draws_moved && counts.empty())
      finding.notes.emplace_back("as many draws, with other values");
    return true;
  }

  std::vector<Spread> spread() const {
    std::vector<Spread> points;
    for (std::size_t i = 0; i < now_.checkpoints.size(); ++i) {
      points.push_back({now_.checkpoints[i].tick, moved_fields(i)});
      if (stored_.checkpoints[i].draw_hash != now_.checkpoints[i].draw_hash) {
        points.back().fields.emplace_back("(draws)");
      }
    }
    return points;
  }

  const Golden& stored_;
  const Golden& now_;
  std::vector<FieldPath> went_;
  std::vector<FieldPath> came_;
  std::set<std::string> reshaped_;  // Top-level fields whose hashes say nothing about values.
};

// With other data, a change in the hashes says nothing about the rules.
std::optional<Finding> compare_assets(const Golden& stored, const Replay& replay) {
  std::map<std::string, Hash> before = stored.header.assets.value_or(std::map<std::string, Hash>{});
  std::vector<std::string> causes;
  for (const auto& [name, digest] : digests_of(replay.assets)) {
    const auto known = before.extract(name);
    if (known && known.mapped() == digest) continue;
    causes.push_back(formatted("the asset {} ({}) is not {} the golden was written", name,
                               replay.assets.at(name),
                               known ? "the file for which" : "one that the log named when"));
  }
  for (const auto& [name, digest] : before)
    causes.push_back(formatted("the log no longer names the asset {}", name));
  if (causes.empty()) return std::nullopt;
  return Finding{.tick = replay.last_tick,
                 .since = replay.first_tick(),
                 .cause = {Cause::Kind::log_edited, joined(causes, "; ")}};
}

// A log whose input is now refused no longer tests what it was written for.
std::optional<Finding> compare_refusals(const Golden& stored, const Trace& trace,
                                        const Replay& replay) {
  if (stored.end.refused == trace.end.refused) return std::nullopt;
  const Ranges before = Ranges::parse(stored.end.refused);
  const Ranges after = Ranges::parse(trace.end.refused);
  std::vector<std::size_t> newly_refused;
  std::vector<std::size_t> newly_accepted;
  for (std::size_t input = 0; input < replay.timings.size(); ++input) {
    if (before.contains(input) == after.contains(input)) continue;
    (after.contains(input) ? newly_refused : newly_accepted).push_back(input);
  }
  if (newly_refused.empty() && newly_accepted.empty()) return std::nullopt;
  const std::size_t input = newly_refused.empty() ? newly_accepted[0] : newly_refused[0];
  const auto reason = trace.end.reasons.find(input);
  const Replay::Timing& timing = replay.timings[input];
  Finding finding;
  finding.tick = finding.since = timing.tick;
  finding.cause.kind = Cause::Kind::refusals_changed;
  finding.cause.text = formatted(
      "{} that used to be {}, first at line {} (tick {}){}",
      counted(newly_refused.empty() ? newly_accepted.size() : newly_refused.size(), "input"),
      newly_refused.empty() ? "refused, now accepted" : "accepted, now refused", timing.line,
      timing.tick, reason != trace.end.reasons.end() ? ": " + reason->second : "");
  return finding;
}

}  // namespace

Golden golden_with_assets(const Trace& trace, const Assets& assets) {
  Golden golden = golden_of(trace);
  if (!assets.empty()) golden.header.assets = digests_of(assets);
  return golden;
}

std::optional<Finding> compare_with_golden(const Golden& stored, const Trace& trace,
                                           const Replay& replay) {
  const Golden now = golden_of(trace, stored.header.reprise_golden);
  if (stored.header.log != now.header.log || stored.checkpoints.size() != now.checkpoints.size()) {
    Finding finding;
    finding.since = replay.first_tick();
    finding.tick = replay.last_tick;
    finding.cause = {Cause::Kind::log_edited,
                     "the log was edited, or one of its data files, since the golden was written"};
    return finding;
  }
  if (std::optional<Finding> finding = compare_assets(stored, replay)) return finding;
  std::optional<Finding> finding = GoldenComparison(stored, now).run();
  std::optional<Finding> refusals = compare_refusals(stored, trace, replay);
  if (!finding) return refusals;
  if (refusals) finding->notes.push_back(refusals->cause.text);
  if (const Sample* sample = trace.find(finding->tick)) finding->label = sample->label;
  return finding;
}

}  // namespace reprise
