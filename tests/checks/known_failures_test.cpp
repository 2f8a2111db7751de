#include <reprise/formats/known_failures.hpp>

#include "checks/fort.hpp"

namespace reprise::testing {
namespace {

class Known : public Fort {
 protected:
  void accept(const std::string& entries, const std::string& folder = "") const {
    scratch.write(folder + std::string(known_failures_name),
                  "// Ours to mend.\n{\"reprise_known_failures\": 1, \"failures\": [\n" + entries +
                      ",\n]}\n");
  }

  std::string verify(int status, const std::string& faults,
                     const std::string& options = ".") const {
    return scratch.expect(status, with(faults) + " verify " + options);
  }

  std::string matrix(int status, const std::string& faults, const std::string& other_faults) const {
    const auto build = [](const std::string& name, const std::string& plant) {
      return R"({"name":")" + name + R"(","program":")" FORT R"(","environment":{"PLANT":")" +
             plant + "\"}}";
    };
    scratch.write("builds.json", "{\"builds\":[" + build("here", faults) + "," +
                                     build("there", other_faults) + "]}");
    return scratch.expect(status, with("") + " matrix a.replay.jsonl --file builds.json");
  }
};

TEST_F(Known, TheEntryThatAReportGivesAcceptsThatFailure) {
  for (const std::string faults :
       {"unsaved-banner", "global", "viewer", "brief-nan", "save-drains"}) {
    record(faults);
    const std::string advice =
        failures_of(with(faults) + " verify . --no-known").at(0).finding->advice.back();
    accept(advice.substr(advice.find('{')));
    EXPECT_THAT(verify(0, faults), AllOf(HasSubstr("known     "), HasSubstr("1 known to fail"),
                                         Not(HasSubstr("Mended"))));
  }
}

TEST_F(Known, AnotherFailureStillFails) {
  accept(R"({"check": "reload", "fields": ["banner"], "why": "it is only a picture"})");
  EXPECT_THAT(verify(0, "unsaved-banner"), HasSubstr("it is only a picture"));
  // The runs have parted long before a medal is won.
  EXPECT_THAT(verify(1, "unsaved-banner,unsaved-medals"),
              HasSubstr("later loads also lose medals"));
  EXPECT_THAT(verify(1, "unsaved-banner,global", ". --skip golden"), HasSubstr("[resume]"));
  EXPECT_THAT(verify(1, "unsaved-banner,viewer"), HasSubstr("[local-settings]"));
  EXPECT_THAT(verify(1, "unsaved-banner,other-news"), HasSubstr("[golden]"));
}

TEST_F(Known, AnUnsetVariableDoesNotHideAFaultThatNeedsTwoTrials) {
  accept(R"({"check": "stack-fill"})");
  record("stack");
  verify(0, "stack", ". --skip golden");
  EXPECT_THAT(verify(1, "stack,second-game-drains", ". --skip golden"),
              HasSubstr("needs them together"));
}

TEST_F(Known, AnEntryHoldsOnlyForItsSystemAndItsLog) {
  accept(R"({"check": "local-settings", "system": "march"})");
  verify(1, "viewer");
  accept(R"({"check": "local-settings", "log": "data.replay.jsonl"})");
  verify(1, "viewer");
  accept(R"({"check": "local-settings", "log": "a.replay.jsonl"})");
  verify(0, "viewer");
}

TEST_F(Known, OneThatWasMendedSaysSoUnlessItsCheckDidNotRun) {
  accept(R"({"check": "reload", "fields": ["banner", "medals"]}, {"check": "local-settings"})");
  EXPECT_THAT(verify(0, "unsaved-banner"),
              AllOf(HasSubstr("Mended: reload, field medals."),
                    HasSubstr("Mended: local-settings."), Not(HasSubstr("field banner"))));
  EXPECT_THAT(verify(0, "", ". --check golden"), Not(HasSubstr("Mended")));
}

TEST_F(Known, RunsThatVaryAreNeverAccepted) {
  accept(R"({"check": "repeat"})");
  verify(1, "brief-noise", ". --skip golden");
}

TEST_F(Known, TheListIsFoundAboveTheLogButNotOutsideItsRepository) {
  accept(R"({"check": "local-settings"})");
  scratch.expect(0, "mkdir -p game/logs && mv a.* game/logs");
  verify(0, "viewer", "game");
  scratch.expect(0, "mkdir game/.git");
  verify(1, "viewer", "game");
  verify(0, "viewer", "game --known " + std::string(known_failures_name));
}

TEST_F(Known, BlessSweepAndShrinkHonourIt) {
  accept(R"({"check": "reload", "fields": ["banner"]})");
  scratch.expect(0, "rm a.golden && " + with("unsaved-banner") + " bless a.replay.jsonl");
  scratch.expect(0, with("unsaved-banner") + " sweep fort --seeds 1..2 --ticks 100");
  EXPECT_THAT(scratch.expect(0, with("unsaved-banner,viewer") + " shrink a.replay.jsonl"),
              HasSubstr("still fails: local-settings"));
}

TEST_F(Known, ABadListIsRefusedWithItsLine) {
  for (const auto& [entry, complaint] :
       {std::pair{R"({"check": "relod"})", "reload"},
        {R"({"check": "golden"})", "can be accepted"},
        {R"({"check": "reload", "field": ["a"]})", "field"},
        {R"({"check": "reload", "fields": []})", "name each field"},
        {R"({"why": "later"})", "check"}}) {
    accept(entry);
    const auto names_it = AllOf(HasSubstr("reprise-known-failures.json:3"), HasSubstr(complaint));
    EXPECT_THAT(verify(2, ""), names_it);
    EXPECT_THAT(scratch.expect(2, FORT " check reprise-known-failures.json"), names_it);
  }
}

TEST_F(Known, TheMatrixDoesNotTakeALossySaveForADifferenceBetweenBuilds) {
  EXPECT_THAT(matrix(1, "unsaved-banner", "unsaved-banner"),
              AllOf(HasSubstr("[resume]"), HasSubstr("no difference between builds"),
                    HasSubstr("the same")));
  accept(R"({"check": "reload", "fields": ["banner"]})");
  matrix(0, "unsaved-banner", "unsaved-banner");
  EXPECT_THAT(matrix(1, "unsaved-banner", "unsaved-banner,unsaved-medals"), HasSubstr("[saves]"));
}

TEST_F(Known, TheMatrixAcceptsADivergenceOnlyOfTheBuildsThatAnEntryNames) {
  accept(R"({"check": "libm"})");
  EXPECT_THAT(matrix(1, "", "other-news"), HasSubstr("tick 501, system news"));
  accept(R"({"check": "libm", "builds": ["there"], "system": "news"})");
  EXPECT_THAT(matrix(0, "", "other-news"), HasSubstr("diverged, as is known"));
  matrix(1, "", "global");
  EXPECT_THAT(matrix(0, "", ""), HasSubstr("Mended: there"));
}

}  // namespace
}  // namespace reprise::testing
