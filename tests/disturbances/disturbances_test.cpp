// Each disturbance finds the faults of its kind, and upsets no correct game. Every test runs the
// real command line on planted.cpp.
#include <reprise/formats/result.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>

#include <gmock/gmock.h>

#include "support/support.hpp"

namespace reprise::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::vector<std::string> disturbances{"heap-fill", "heap-layout", "libm", "locale",
                                            "language",  "listing",     "clock"};

class Mill : public ::testing::Test {
 protected:
  static constexpr std::uint64_t fault_tick = 13;

  Mill() {
    scratch.expect(0, "mkdir mods && touch mods/a mods/b mods/c && PLANT=nap " PLANTED
                      " record mill --ticks 20 -o mill.replay.jsonl");
  }

  // Runs only the disturbances. `variables` may override the language and the temporary folder.
  Verdict verify(int status, const std::string& variables,
                 const std::vector<std::string>& checks = disturbances) {
    std::string command = "env -u LC_ALL -u LC_MESSAGES -u LANGUAGE LANG=C TMPDIR=\"$PWD\" " +
                          variables + " " PLANTED " verify mill.replay.jsonl --json results.json";
    for (const std::string& check : checks) command += " --check " + check;
    report = scratch.expect(status, command);
    return from_json<Results>(parse_json(scratch.read("results.json"), "results")).verdicts.at(0);
  }

  static std::vector<std::string> with_outcome(const Verdict& verdict, Outcome outcome) {
    std::vector<std::string> names;
    for (const CheckResult& result : verdict.checks) {
      if (result.outcome == outcome) names.push_back(result.check);
    }
    return names;
  }

  void expect_pass(const std::string& variables,
                   const std::vector<std::string>& checks = disturbances) {
    EXPECT_THAT(with_outcome(verify(0, variables, checks), Outcome::passed),
                ::testing::IsSupersetOf(checks))
        << report;
  }

  // The check, and no other, must point at the fault.
  void expect_found(const std::string& check, const std::string& fault,
                    const std::string& variables = {}) {
    SCOPED_TRACE(fault);
    const Verdict verdict = verify(1, variables + " PLANT=" + fault);
    ASSERT_THAT(with_outcome(verdict, Outcome::failed), ElementsAre(check)) << report;
    const Finding& finding = verdict.first_failure()->finding.value();
    EXPECT_EQ(finding.tick, fault_tick) << report;
    EXPECT_EQ(finding.system.text, "grind") << report;
    EXPECT_EQ(finding.fields.at(0).path, "flour") << report;
  }

  Scratch scratch;
  std::string report;
};

TEST_F(Mill, TheCleanTwinPassesUnderAllTogetherAndEachAlone) {
  expect_pass("PLANT=");
  for (const std::string& check : disturbances) expect_pass("PLANT=", {check});
}

TEST_F(Mill, NeitherPollingNorFallingBehindEatsATimeOut) {
  expect_pass("PLANT=long-waits", {"clock"});
}

TEST_F(Mill, TheDateLeaksIn) { expect_found("clock", "date"); }

TEST_F(Mill, ATimeBudgetBindsOnlyOnASlowMachine) {
  for (const char* fault : {"budget", "budget-read-twice", "budget-of-cpu-time"})
    expect_found("clock", fault);
}

TEST_F(Mill, ATimeBudgetBindsInAGameWithThreads) {
  for (const char* fault : {"budget-over-a-join", "budget-in-a-worker", "budget-beside-a-worker"})
    expect_found("clock", fault);
}

TEST_F(Mill, TheWatchdogKeepsItsRealTimeOut) {
  const std::string trace =
      "LD_PRELOAD=" PRELOAD " REPRISE_FAST_CLOCK=1 " PLANTED " trace mill.replay.jsonl --timeout ";
  scratch.expect(0, "PLANT=nap " + trace + "20");
  EXPECT_THAT(scratch.expect(1, "PLANT=hang " + trace + "1"), HasSubstr("hung"));
}

TEST_F(Mill, FilesAreLoadedInTheOrderOfAListing) {
  for (const char* fault : {"listing", "listing-at-start", "scandir", "glob"})
    expect_found("listing", fault);
}

TEST_F(Mill, OneCallToLibmDecidesTheState) {
  for (const char* fault : {"pow", "atan2f", "sincos", "sine-at-start"})
    expect_found("libm", fault);
}

TEST_F(Mill, AnAddressMattersAfterAssetsAreLoaded) {
  for (const char* fault : {"small-sacks", "large-sacks"}) expect_found("heap-layout", fault);
}

TEST_F(Mill, ACustomAllocatorsUninitialisedOrFreedMemoryIsRead) {
  for (const char* fault : {"arena", "arena-freed", "arena-at-start"})
    expect_found("heap-fill", fault);
}

TEST_F(Mill, APlainRunFillsNothing) {
  const std::string hash = " " PLANTED " run mill.replay.jsonl";
  EXPECT_EQ(scratch.expect(0, "PLANT=arena" + hash), scratch.expect(0, "PLANT=nap" + hash));
}

TEST_F(Mill, ALookUpGoesByTheLanguage) {
  expect_found("language", "lang");
  expect_found("language", "messages");
  expect_found("language", "lang", "LANG=de_AT.UTF-8");
}

TEST_F(Mill, ADecimalCommaIsNotBlamedOnTheLanguage) { expect_found("locale", "comma"); }

TEST_F(Mill, TheUsersCharacterSetIsKept) { expect_pass("LC_ALL=C.UTF-8 PLANT=letters"); }

TEST_F(Mill, TheUsersOwnPreloadIsKept) { expect_pass("LD_PRELOAD=" ARENA " PLANT=preloads"); }

TEST_F(Mill, TheTemporaryFolderMayHaveASpaceInItsName) {
  scratch.expect(0, "mkdir 'two words'");
  expect_pass("TMPDIR=\"$PWD/two words\" PLANT=");
}

TEST_F(Mill, AColonInItSkipsWhatCannotWork) {
  scratch.expect(0, "mkdir a:b");
  EXPECT_THAT(with_outcome(verify(0, "TMPDIR=\"$PWD/a:b\" PLANT="), Outcome::skipped),
              ::testing::IsSupersetOf({"locale", "language", "listing", "clock"}))
      << report;
}

TEST_F(Mill, NothingIsPreloadedAheadOfASanitizer) {
  EXPECT_THAT(scratch.expect(0, "PLANT=nap " SANITIZED " verify mill.replay.jsonl"),
              ::testing::ContainsRegex("clock +1 skipped .*sanitizer"));
}

// It would replace a newer one that the program brings.
TEST_F(Mill, ThePreloadedLibraryNeedsNoCppRuntime) {
  EXPECT_THAT(scratch.expect(0, "ldd " PRELOAD),
              ::testing::AllOf(HasSubstr("libm."), ::testing::Not(HasSubstr("c++"))));
}

}  // namespace
}  // namespace reprise::testing
