#include "support/support.hpp"

#include <reprise/base/format.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/platform/process.hpp>
#include <reprise/run/trace_arguments.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <string>

namespace reprise::testing {
namespace {

TraceJob job_from(const std::string& line) {
  TraceArguments arguments;
  const Options options = arguments.options();
  const CommandLine words = split_command(line);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Option& option = *std::find_if(options.begin(), options.end(),
                                         [&](const Option& each) { return each.name == words[i]; });
    option.set(option.value_name.empty() ? "" : words[++i]);
  }
  return arguments.to_job(
      {.has_frame = true, .has_advance = true, .workers = 2, .rollback_ticks = 4},
      all_disturbances(), all_probes());
}

// Builds of earlier releases are asked in these words, and refuse any other.
TEST(TraceArguments, AJobIsWrittenInJustTheWordsThatItWasReadFrom) {
  for (const char* line :
       {"", "--from 3 --until 9 --samples 4 --hash-ticks 1-5 --state --series --timeout 7",
        "--steps --all-states --state-after market --load a.json --keep-saves kept --save-at 5",
        "--catch-up", "--hash-ticks all --catch-up",
        "--rate 1/60 --reload 4,9 --workers 3 --set a=1 --earlier-runs 1",
        "--stride 8 --only-samples --probe-with finite --times --bursts 1-4 --burst-rate 1/60",
        "--autosave 2 --rollback 3 --other-game 4 --other-config b.replay.jsonl",
        "--disturb libm --disturb locale --play inputs --bot-seed 2"}) {
    EXPECT_EQ(joined(to_arguments(job_from(line)), " "), line);
  }
}

TEST(TraceArguments, ProbeStandsForTheThreeChecksThatNeedOneRun) {
  EXPECT_EQ(joined(to_arguments(job_from("--probe")), " "),
            "--probe-with fp-env --probe-with finite --probe-with invariants");
}

TEST(TraceArguments, ACatchUpOfEveryStretchSurvivesTheCommandLine) {
  for (const bool every_stretch : {false, true}) {
    const TraceJob job{.catch_up = CatchUpRequest{every_stretch}};
    EXPECT_EQ(job_from(joined(to_arguments(job), " ")).catch_up.value().every_stretch,
              every_stretch);
  }
}

TEST(TraceArguments, OptionsThatNoRequestCanHoldAreRefused) {
  for (const auto& [line, cause] : {std::pair{"--state-after market", "needs --steps"},
                                    {"--save-at 5", "needs --keep-saves"},
                                    {"--steps --samples 3", "cannot go with"},
                                    {"--disturb golden", "unknown disturbance"}}) {
    const std::string words = line;
    EXPECT_THAT(error_of([&] { job_from(words); }), ::testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace reprise::testing
