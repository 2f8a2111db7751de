// Traces made by hand, with no simulation behind them.
#pragma once

#include <reprise/formats/trace.hpp>

#include <gmock/gmock.h>

namespace reprise::testing {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Each field's hash is just its value.
using Values = std::map<std::string, std::uint64_t>;

inline FieldHashes hashes_of(const Values& values) {
  FieldHashes hashes;
  for (const auto& [path, value] : values) hashes[FieldPath(path)] = Hash{value};
  return hashes;
}

inline Sample sample_of(std::uint64_t tick, const Values& values) {
  Sample sample{.tick = tick, .fields = FieldTable(hashes_of(values))};
  std::uint64_t sum = 0;
  for (const auto& [path, value] : values) sum += share_of_state_hash(FieldPath(path), Hash{value});
  sample.hash = Hash{sum};
  return sample;
}

inline Trace trace_of(std::vector<Sample> samples) {
  for (std::size_t i = 0; i < samples.size(); ++i)
    samples[i].since = samples[i == 0 ? 0 : i - 1].tick;
  return {.samples = std::move(samples)};
}

/// A step that makes one draw at each of `sites`.
inline Step step_of(std::string_view system, const Values& changed,
                    const std::vector<DrawSite>& sites = {}) {
  Step step{.system = StepName::parse(system),
            .changed = hashes_of(changed),
            .draw_hash = Hash{sites.size()},
            .draws = {.sites = sites}};
  for (std::uint32_t i = 0; i < sites.size(); ++i) {
    step.draws.site.push_back(i);
    step.draws.stream.push_back(0);
    step.draws.value.push_back(100 + i);
  }
  return step;
}

}  // namespace reprise::testing
