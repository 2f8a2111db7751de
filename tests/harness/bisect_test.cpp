#include "harness/town.hpp"

namespace reprise::testing {
namespace {

// A repository whose commits edit the farm example.
class History : public ::testing::Test {
 protected:
  History() {
    scratch.expect(0, "git init -q . && echo '.std*' > .gitignore && cp " +
                          source_path("harness/examples/farm/farm.cpp").string() + " .");
    scratch.write("farm.replay.jsonl", R"({"reprise":1,"sim":"farm","seed":7,"ticks":1000})");
    commit("Start", "1i // The farm.");
  }

  void commit(const std::string& subject, const std::string& edit) const {
    scratch.expect(0, "sed -i '" + edit +
                          "' farm.cpp && git add -A && git -c user.name=Test "
                          "-c user.email=test@example.invalid commit -qm '" +
                          subject + "'");
  }

  // Every other commit moves every line down.
  void commit_comments(int count) const {
    for (int i = 0; i < count; ++i) commit("Comment", "1i // A comment.");
  }

  std::string bisect(int status, const std::string& good, const std::string& bad = "HEAD") const {
    return scratch.expect(
        status,
        "TMPDIR=.git " REPRISE " bisect farm.replay.jsonl --good " + good + " --bad " + bad +
            " --program farm --build '" COMPILER " -std=c++20 -g -I" REPRISE_SOURCE_DIR
            "/core -I" REPRISE_SOURCE_DIR "/harness farm.cpp " HARNESS_LIBRARIES " -o farm'");
  }

  Scratch scratch;
};

TEST_F(History, BisectNamesTheCommitAndTheLineAndLeavesTheCheckoutAlone) {
  commit_comments(1);
  commit("Add a field",
         "s/^  std::vector<double> grain;/& int barns = 3; int age = 0;/; "
         "s/(rng, grain)/(rng, grain, barns, age)/");
  commit_comments(1);
  commit("Rename a field", "s/grain/wheat/g");
  commit_comments(2);
  commit("Break the build", "$a #error broken");
  commit("Mend the build", "$d");
  commit_comments(2);
  commit("Add a draw", "/tick.system(/a if (tick.number() == 412) farm.rng.unit();");
  const std::string line = scratch.expect(0, "grep -n '== 412' farm.cpp | cut -d: -f1");
  commit_comments(4);
  ASSERT_EQ(scratch.expect(0, "git rev-list --count HEAD"), "16\n");
  scratch.expect(0, "echo '// Not committed.' >> farm.cpp");
  const std::string look =
      "git status --porcelain --branch; git reflog; git for-each-ref; cat farm.cpp";
  const std::string before = scratch.expect(0, look);

  const std::string report = bisect(1, "HEAD~15");
  EXPECT_THAT(report,
              ::testing::ContainsRegex("first commit that differs is [0-9a-f]+ Add a draw"));
  EXPECT_THAT(report,
              AllOf(HasSubstr("tick 412, system weather"),
                    HasSubstr("b  farm.cpp:" + std::to_string(std::stoi(line)) + "    added")));
#ifdef HAS_STEPPER
  EXPECT_THAT(report, HasSubstr("origin: farm.cpp:" + std::to_string(std::stoi(line))));
#endif
  EXPECT_EQ(scratch.expect(0, look), before);

  // The builds are kept, and a golden tells the same change of layout from one of values.
  const auto program = [&](const std::string& revision) {
    return "$(ls .git/reprise-bisect/builds/*/$(git rev-parse " + revision + ")/farm)";
  };
  EXPECT_THAT(bisect(0, "HEAD~15", "HEAD~5"), HasSubstr("nothing to bisect"));
  scratch.expect(0, program("HEAD~15") + " bless farm.replay.jsonl");
  EXPECT_THAT(scratch.expect(1, program("HEAD~5") + " verify farm.replay.jsonl"),
              AllOf(HasSubstr("layout only"), HasSubstr("fields that came: age, barns, wheat")));
  EXPECT_THAT(scratch.expect(0, REPRISE " diff farm.replay.jsonl " + program("HEAD~15") + " " +
                                    program("HEAD~5")),
              HasSubstr("only in a, and not compared: grain"));
}

TEST_F(History, BisectGivesARangeWhenTheChangeHidesBehindACommitThatDoesNotBuild) {
  commit("Break the build", "1i #include \"absent\"");
  commit("Mend it and change the weather", "1d; s/0\\.9/0.8/");
  EXPECT_THAT(bisect(1, "HEAD~2"),
              AllOf(HasSubstr("one of these 2 commits"), HasSubstr("Break the build"),
                    HasSubstr("tick 1, system weather")));
}

}  // namespace
}  // namespace reprise::testing
