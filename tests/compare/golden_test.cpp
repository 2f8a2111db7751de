#include "compare/traces.hpp"

#include <reprise/compare/golden_diff.hpp>
#include <reprise/run/replay.hpp>

#include "support/support.hpp"

namespace reprise::testing {
namespace {

Trace trace_of_named_fields(std::size_t count, const std::string& prefix,
                            std::uint64_t last_value) {
  Values values;
  for (std::size_t id = 0; id < count; ++id) values[prefix + std::to_string(id)] = id;
  const Sample first = sample_of(0, values);
  values.begin()->second = last_value;
  return trace_of({first, sample_of(1, values)});
}

TEST(Golden, OfManyNamedFieldsListsNoneInItsCheckpointsAndStillSeesAChange) {
  const Golden stored =
      parse_golden(to_text(golden_of(trace_of_named_fields(1001, "unit", 5))), "golden");
  EXPECT_THAT(stored.checkpoints.back().fields, IsEmpty());
  EXPECT_FALSE(compare_with_golden(stored, trace_of_named_fields(1001, "unit", 5), {}));
  EXPECT_EQ(compare_with_golden(stored, trace_of_named_fields(1001, "unit", 6), {}).value().tick,
            1U);
  EXPECT_TRUE(compare_with_golden(stored, trace_of_named_fields(1000, "unit", 5), {}));
}

TEST(Golden, ThatCouldNotBeReadAgainIsNotWritten) {
  const Golden golden = golden_of(trace_of_named_fields(2000, std::string(9000, 'x'), 5));
  EXPECT_THAT(error_of([&] { to_text(golden); }), HasSubstr("2000 field paths"));
}

}  // namespace
}  // namespace reprise::testing
