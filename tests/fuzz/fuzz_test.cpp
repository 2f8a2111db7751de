#include "fuzz/targets.hpp"
#include "support/support.hpp"

#include <reprise/save/save_file.hpp>
#include <reprise/search/fuzz/mutator.hpp>

#include <gmock/gmock.h>

#include <set>

namespace reprise::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

void drop_a_byte(std::string& bytes, std::size_t most) {
  if (!bytes.empty()) bytes.erase(bytes.size() / 2, 1);
  bytes.resize(std::min(bytes.size(), most));
}

// corpora/fuzz/ also keeps the input of each fault that fuzzing has found.
TEST(FuzzTargets, EachPassesOnItsSeedsAndOnSomeMutations) {
  const std::vector<fuzz::Target> targets = fuzz::all_targets();
  EXPECT_EQ(targets.size(), 9U);
  for (const fuzz::Target& target : targets) {
    const std::vector<std::string> seeds = target.seeds();
    ASSERT_GE(seeds.size(), 1U) << target.name;
    for (const std::string& seed : seeds) EXPECT_NO_THROW(target.run(seed)) << seed;
    const fuzz::Mutator mutator(target, seeds, drop_a_byte);
    for (std::size_t turn = 0; turn < 200; ++turn) {
      const std::string input = mutator.mutate(seeds[turn % seeds.size()], 1 << 16, turn);
      EXPECT_NO_THROW(target.run(input)) << target.name << ": " << input;
    }
  }
}

TEST(FuzzTargets, MutatedSavesGetPastTheChecksum) {
  const std::vector<fuzz::Target> targets = fuzz::all_targets();
  const fuzz::Target& target = targets.back();
  const std::vector<std::string> seeds = target.seeds();
  const fuzz::Mutator mutator(target, seeds, drop_a_byte);
  std::set<Hash> states;
  for (std::uint64_t turn = 0; turn < 100; ++turn) {
    const std::string input = mutator.mutate(seeds.back(), 1 << 16, turn);
    if (const auto save =
            fuzz::unless_refused([&] { return decode_save(std::string(input), "s"); })) {
      states.insert(digest(save->state.tree()));
    }
  }
  EXPECT_GT(states.size(), 50U);
}

TEST(FuzzJob, ReportsThePlantedFaultsOfAUsersProjectFromTheInstalledPackage) {
  const Scratch scratch;
  scratch.expect(0, CMAKE_PROGRAM " --install '" REPRISE_BINARY_DIR "' --prefix package");
  scratch.expect(0, CMAKE_PROGRAM
                        " -B build -G Ninja -DCMAKE_PREFIX_PATH=$PWD/package"
                        " -DCMAKE_CXX_COMPILER=clang++-19 -DREPRISE_BUILD_FUZZERS=ON -S '" +
                        source_path("tests/fuzz/planted").string() + "'");
  scratch.expect(0, CMAKE_PROGRAM " --build build");
  const std::string job = "package/bin/reprise-fuzz build/planted -j1 --seconds-each 1 --target ";

  EXPECT_THAT(scratch.expect(2, job + "none"), HasSubstr("shelf-save, shelf-input, note-save"));
  EXPECT_THAT(scratch.expect(0, job + "shelf-input"), ContainsRegex("shelf-input .* 0\n"));
  EXPECT_FALSE(std::filesystem::is_empty(scratch / "fuzz-work/shelf-input/corpus"));

  scratch.write("mine/shelf-input/seeds/seed-1", "mine");
  EXPECT_THAT(scratch.expect(2, job + "shelf-input --work mine"), HasSubstr("did not make it"));
  scratch.write("mine/summary.txt", "mine");
  EXPECT_THAT(scratch.expect(2, job + "note-save --work mine"), HasSubstr("not overwritten"));

  const std::string report = scratch.expect(1, job + "shelf-save");
  EXPECT_THAT(report, ContainsRegex("at ShelfSim::tick.*planted.cpp"));
  const std::size_t command = report.find("reproduce: ") + 11;
  const Ran again = scratch.run(report.substr(command, report.find('\n', command) - command));
  EXPECT_NE(again.status, 0);
  EXPECT_THAT(again.output, HasSubstr("ShelfSim::tick"));

  for (const std::string word :
       {"hang", "hoard", "lossy", "overrun by one", "overrun by another"}) {
    scratch.write("seeds/note-save/" + word, word);
  }
  const std::string notes = scratch.expect(1, job + "note-save --seeds seeds --timeout 1");
  EXPECT_THAT(notes, HasSubstr("note-save: timeout"));
  EXPECT_THAT(notes, HasSubstr("note-save: out-of-memory"));
  EXPECT_THAT(notes, HasSubstr("note-save: saving and loading changed the state's hash"));
  EXPECT_THAT(notes, ContainsRegex("heap-buffer-overflow\n  at NoteSim::read_past"));
  EXPECT_THAT(notes, ContainsRegex("note-save .* 4\n")) << "the overruns are one finding";
}

}  // namespace
}  // namespace reprise::testing
