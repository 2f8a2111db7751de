#include <reprise/compare/states.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/limits.hpp>

#include <algorithm>
#include <iterator>

namespace reprise {
namespace {

FieldPaths unequal_paths(const FieldHashes& a, const FieldHashes& b) {
  FieldHashes unequal;
  std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(),
                                std::inserter(unequal, unequal.end()));
  FieldPaths paths;
  for (const auto& [path, hash] : unequal) paths.insert(paths.end(), path);
  return paths;
}

// The first such step is the one whose state a report shows.
FieldHashes changes_up_to(const Sample& sample, const StepName& last) {
  FieldHashes changes;
  for (const Step& step : sample.steps) {
    for (const auto& [path, hash] : step.changed) changes[path] = hash;
    if (step.system == last) break;
  }
  return changes;
}

// Zero if a build does not say.
std::uint64_t hashed_bytes_of(const TracePair& traces) {
  const std::optional<std::uint64_t>& a = traces.a.end.state_bytes;
  const std::optional<std::uint64_t>& b = traces.b.end.state_bytes;
  return a && b ? std::max(*a, *b) : 0;
}

}  // namespace

FieldPaths differing_columns(const Sample& a, const Sample& b) {
  return unequal_paths(a.fields.by_path(), b.fields.by_path());
}

FieldPaths differing_columns(const Sample& a, const Sample& b, const StepName& after) {
  return unequal_paths(changes_up_to(a, after), changes_up_to(b, after));
}

FieldPaths columns_to_ask_for(const TracePair& seen, const FieldPaths& differing) {
  constexpr std::size_t longest_command_line = 16'000;  // Windows allows twice that.
  if (hashed_bytes_of(seen) <= limits::mebibyte) return {};
  FieldPaths columns;
  // Entries are lined up by key, so where keys differ, values of one hash may differ too.
  for (const FieldPath& path : differing) columns.insert(path.without_presence().map_of_key());
  const std::vector<FieldPath> outermost = outermost_paths(columns);
  std::size_t length = 0;
  for (const FieldPath& path : outermost) length += path.text().size() + sizeof "--column";
  if (columns.contains({}) || length > longest_command_line) return {};
  return {outermost.begin(), outermost.end()};
}

StatePair StateFetcher::operator()(std::uint64_t tick) {
  if (batch_.a.find(tick) == nullptr || batch_.b.find(tick) == nullptr) {
    batch_ = {};  // First, so that the disk holds one batch at a time.
    batch_ = replay_(request_from(tick));
    for (const Trace* trace : {&batch_.a, &batch_.b}) {
      for (const Sample& sample : trace->samples) {
        bytes_of_a_state_ = std::max(bytes_of_a_state_, sample.state.text.size());
      }
    }
  }
  const Sample* a = batch_.a.find(tick);
  const Sample* b = batch_.b.find(tick);
  return a != nullptr && b != nullptr ? StatePair{a->state, b->state} : StatePair{};
}

// A request samples evenly, so a batch ends where the spacing of the samples changes.
TraceRequest StateFetcher::request_from(std::uint64_t tick) const {
  const Sample* const first = traces_.a.find(tick);
  REPRISE_ASSERT(first != nullptr && traces_.b.find(tick) != nullptr);
  // Text takes a few times the bytes that are hashed, and the states may yet grow.
  const std::uint64_t expected = std::max(bytes_of_a_state_, 4 * hashed_bytes_of(traces_));
  const std::uint64_t most = expected == 0 ? 1 : limits::stored_file_bytes / 8 / expected;
  const Sample* last = first;
  FieldPaths differing = differing_columns(*first, *traces_.b.find(tick));
  while (last != &traces_.a.samples.back() && static_cast<std::uint64_t>(last - first) + 1 < most) {
    const Sample* in_b = traces_.b.find(last[1].tick);
    if (in_b == nullptr || last[1].tick - last->tick != first[1].tick - first->tick) break;
    differing.merge(differing_columns(*++last, *in_b));
  }
  return {.from = first->tick,
          .until = last->tick,
          .sampling = AtCheckpoints{static_cast<std::uint64_t>(last - first) + 1},
          .states = States::all,
          .columns = columns_to_ask_for(traces_, differing)};
}

}  // namespace reprise
