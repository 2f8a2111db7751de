#include <reprise/origin/choice.hpp>

#include <gmock/gmock.h>

namespace reprise::testing {
namespace {

OriginLine line_of_step(std::uint32_t number) { return {{"game.c", number, "step"}}; }

Origin chosen(Suspect suspect, const std::vector<OriginLine>& edits, bool has_all_edits = true) {
  suspect.line = line_of_step(10).place;
  Origin origin;
  choose_lines({{suspect, line_of_step(10)}}, {edits, has_all_edits}, origin);
  return origin;
}

TEST(Choice, AnEditedLineIsCertainOnlyIfItIsAloneOrItsArithmeticShowsIt) {
  const std::vector both{line_of_step(4), line_of_step(10)};
  EXPECT_TRUE(chosen({.grounds = Grounds::edited_at_end}, {line_of_step(10)}).is_certain);
  EXPECT_TRUE(chosen({.grounds = Grounds::edited_at_end, .is_sharp = true}, both).is_certain);
  EXPECT_FALSE(chosen({.grounds = Grounds::edited_at_end}, {line_of_step(10)}, false).is_certain);
  const Origin doubted = chosen({.grounds = Grounds::edited_at_end}, both);
  EXPECT_FALSE(doubted.is_certain);
  EXPECT_EQ(doubted.lines.at(1).place.line, 4U);
}

TEST(Choice, AnEditWithNoCodeOfItsOwnOutranksAnUneditedLineOfItsFunction) {
  const Origin origin =
      chosen({.grounds = Grounds::same_inputs, .is_sharp = true}, {line_of_step(4)});
  EXPECT_FALSE(origin.is_certain);
  EXPECT_EQ(origin.lines.at(0).place.line, 4U);
}

}  // namespace
}  // namespace reprise::testing
