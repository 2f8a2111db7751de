// Commands on a state whose text is too large to be kept in memory.
#include <gmock/gmock.h>

#include "support/support.hpp"

namespace reprise::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class LargeState : public ::testing::Test {
 protected:
  void record(int megabytes) const {
    particles(0, "record particles --ticks 4 -o l.replay.jsonl --set megabytes=" +
                     std::to_string(megabytes));
  }

  std::string particles(int status, const std::string& arguments,
                        const std::string& before = {}) const {
    return scratch.expect(status, "export TMPDIR=$PWD; " + before + PARTICLES " " + arguments);
  }

  Scratch scratch;
};

// As a tree, this state would take over 100 MB. The limit leaves room for the threads' stacks.
TEST_F(LargeState, NoCommandNeedsManyTimesItsSize) {
  record(12);
  const std::string limit = "ulimit -s 1024 -d 50000; ";
  const std::string hash = particles(0, "run l.replay.jsonl --save s.json", limit);
  EXPECT_EQ(particles(0, "run l.replay.jsonl --load s.json", limit), hash);
  particles(0, "check s.json", limit);
  particles(0, "verify l.replay.jsonl --check reload", limit);
  particles(1, "diff l.replay.jsonl --set-b gust_from=3 --keep kept", limit);
}

TEST_F(LargeState, BuildsExchangeOnlyTheColumnsThatDifferUnlessTheStatesAreToBeKept) {
  record(2);
  const auto names_the_values =
      AllOf(HasSubstr("tick 3, system drift"), HasSubstr("particles[0].x"),
            HasSubstr("83333 fields differ"));
  EXPECT_THAT(particles(1, "diff l.replay.jsonl --set-b gust_from=3"),
              AllOf(names_the_values, HasSubstr("only the fields that differ")));
  EXPECT_THAT(scratch.expect(0, "head -c 200 reprise-*/tick-3-b.state.json"),
              AllOf(HasSubstr(R"({"particles":[{"x":)"), Not(HasSubstr("mass"))));
  EXPECT_THAT(particles(1, "diff l.replay.jsonl --set-b gust_from=3 --keep kept"),
              names_the_values);
  EXPECT_THAT(scratch.expect(0, "head -c 200 kept/tick-3-b.state.json"), HasSubstr("mass"));
}

TEST_F(LargeState, AToleranceFindsTheFirstTickBeyondIt) {
  record(2);
  const std::string diff = "diff l.replay.jsonl --set-b gust_from=2 --tolerance ";
  EXPECT_THAT(particles(0, diff + "1e-6"), HasSubstr("the same in 5 comparisons"));
  EXPECT_THAT(particles(1, diff + "1e-12"), HasSubstr("tick 2"));
}

TEST_F(LargeState, ATraceOfSomeColumnsIsNotTakenForAWholeOne) {
  record(1);
  const std::string trace = "trace l.replay.jsonl --column 'particles[].y' ";
  particles(2, trace);
  particles(0, trace + "--all-states -o a.trace");
  particles(0, trace + "--all-states -o b.trace --set gust_from=1");
  EXPECT_THAT(particles(2, "diff a.trace b.trace --tolerance 0"), HasSubstr("only some fields"));
}

// A limit on the size of files fails a write as a full disk does.
TEST_F(LargeState, AFullTemporaryFolderIsNoDivergence) {
  record(2);
  EXPECT_THAT(particles(2, "verify l.replay.jsonl", "trap '' XFSZ; ulimit -f 1000; "),
              HasSubstr("set TMPDIR"));
}

}  // namespace
}  // namespace reprise::testing
