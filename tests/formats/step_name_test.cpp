#include <reprise/formats/step_log.hpp>
#include <reprise/formats/step_name.hpp>

#include <gmock/gmock.h>

namespace reprise::testing {
namespace {

TEST(StepNames, AreReadBackWithTheKindThatTheyWereWrittenWith) {
  for (const StepKind kind : {StepKind::create, StepKind::inputs, StepKind::tick, StepKind::frame,
                              StepKind::reload, StepKind::advance, StepKind::destroy}) {
    EXPECT_EQ(StepName::parse(StepName::of(kind).text).kind, kind);
  }
  const StepName after = StepName::after(StepName::parse("market"));
  EXPECT_EQ(after.text, "(after market)");
  EXPECT_EQ(StepName::parse(after.text).kind, StepKind::after_system);
}

TEST(StepNames, AGamesOwnSystemMayStartWithABracket) {
  const StepName own = StepName::parse("(legacy) market");
  EXPECT_TRUE(own.is_system());
  StepLog steps;
  DrawLog draws;
  steps.end_step(own, draws, {});
  steps.end_step(StepName::of(StepKind::inputs), draws, {});
  EXPECT_EQ(steps.name_of_gap(StepName::of(StepKind::tick)).text, "(after (legacy) market)");
}

}  // namespace
}  // namespace reprise::testing
