#include "planted.hpp"

namespace reprise::testing {
namespace {

class Matrix : public Planted {
 protected:
  Matrix() { write_twins("environment"); }

  static std::string build(std::string_view name, std::string_view more = {}) {
    return formatted(R"({{"name":"{}","program":"{}",{}}})", name, PLANTED, more);
  }
  static std::string with(std::string_view name, std::string_view variable, int value,
                          std::string_view more = {}) {
    return build(name,
                 formatted(R"("environment":{{"PLANTED_{}":"{}"}},{})", variable, value, more));
  }
  void list(const std::vector<std::string>& others) const {
    folder.write("reprise-matrix.json", formatted(R"({{"logs":["logs"],"builds":[{},{}]}})",
                                                  build("first"), joined(others, ",\n")));
  }
};

TEST_F(Matrix, BuildsThatAgreePassAndExchangeSaves) {
  list({build("second"), build("third")});
  const std::string output = planted(0, "matrix --junit out.xml");
  EXPECT_THAT(output, ContainsRegex("third +. . +the same"));
  EXPECT_THAT(output,
              ContainsRegex("3 builds, 2 logs: [1-9][0-9]+ comparisons .* 6 continuations"));
  EXPECT_THAT(folder.read("out.xml"), HasSubstr(R"(jsonl: saves")"));
  EXPECT_EQ(folder.expect(0, "xmllint --xpath 'count(//testcase[@time > 0])' out.xml"), "6\n");
}

TEST_F(Matrix, GroupsTheBuildsAndLocatesEachGroup) {
  list({with("b1", "COINS", 1), build("same"), with("c", "COINS", 2), with("b2", "COINS", 1)});
  const std::string output = planted(1, "matrix --json out.json");
  const Finding finding = finding_of_twins("environment");
  EXPECT_EQ(finding.a, "first, same");
  EXPECT_EQ(finding.b, "b1, b2");
  EXPECT_EQ(finding.fields.at(0).path, "coins");
  EXPECT_THAT(output, HasSubstr("b is c\n"));
  EXPECT_THAT(output, ContainsRegex("\nc +C = +DIVERGED\nb2 +B = +DIVERGED"));
  planted(0, "matrix --only same");
  EXPECT_THAT(folder.expect(1, "export TMPDIR=$PWD; " + finding.reproduce), HasSubstr("coins"));
}

TEST_F(Matrix, ACrashInOneBuildIsLocated) {
  list({with("crashes", "CRASH", 1)});
  const std::string output = planted(1, "matrix");
  EXPECT_THAT(output, HasSubstr("tick 41, system environment"));
  EXPECT_THAT(output, ContainsRegex("crashes +! ! +FAILED"));
  folder.write("reprise-matrix.json",
               formatted(R"({{"builds":[{},{}]}})", with("a", "CRASH", 1), with("b", "CRASH", 1)));
  EXPECT_THAT(planted(1, "matrix logs"), HasSubstr("crashed (abort)"));
}

TEST_F(Matrix, ASaveThatLoadsDifferentlyFails) {
  list({with("forgetful", "LOAD", 1)});
  const std::string output = planted(1, "matrix");
  EXPECT_THAT(output, HasSubstr("b is forgetful, from the save that first wrote after tick 937"));
  EXPECT_THAT(output, ContainsRegex("initial +0 +1"));
  EXPECT_THAT(output, ContainsRegex("forgetful +s s +FAILED"));
}

TEST_F(Matrix, AControlMustDiverge) {
  constexpr std::string_view control = R"("control":true)";
  list({with("lax", "COINS", 1, control)});
  EXPECT_THAT(planted(0, "matrix"), HasSubstr("diverged on 1 log, as a control must"));
  EXPECT_THAT(planted(1, "matrix logs/mended.replay.jsonl"), HasSubstr("DID NOT DIVERGE"));
  list({with("lax", "CRASH", 1, control)});
  EXPECT_THAT(planted(1, "matrix"), HasSubstr("DID NOT DIVERGE"));
}

TEST_F(Matrix, TakesTracesMadeElsewhere) {
  list({R"({"name":"console","traces":"."})"});
  planted(0, "trace logs/mended.replay.jsonl > one.trace");
  planted(0, "trace logs/fault.replay.jsonl --until 30 > two.trace");
  EXPECT_THAT(planted(2, "matrix"), HasSubstr("no *.trace of the whole of this log"));
  planted(0, "trace logs/fault.replay.jsonl > two.trace");
  planted(0, "matrix");
  folder.expect(0, "PLANTED_COINS=1 '" PLANTED "' trace logs/fault.replay.jsonl > two.trace");
  EXPECT_THAT(planted(1, "matrix"), ContainsRegex("ticks 41 to 48.*\n +coins"));
}

TEST_F(Matrix, AnAbsentToolchainIsAnErrorAndTheRestStillRun) {
  list({build("far", R"("runner":"qemu-none","packages":["qemu-user"])"), build("near"),
        R"({"name":"odd","compiler":"no-such-c++","folder":"odd"})"});
  const std::string output = planted(2, "matrix");
  EXPECT_THAT(output, HasSubstr("far: qemu-none: no such program on the PATH\n"
                                "  on Debian it needs: qemu-user"));
  EXPECT_THAT(output, ContainsRegex("odd: configuring failed.*no-such-c"));
  EXPECT_THAT(output, ContainsRegex("near += = +the same"));
}

TEST_F(Matrix, ABadListIsRefusedWithItsPlace) {
  const std::pair<std::string, std::string> cases[]{
      {R"("arch64")", "aarch64"},
      {R"({"name":"b","flag":"-O2"})", "flags"},
      {R"({"name":"b"})", "give just one of"},
      {R"({"name":"../b","flags":"-O2"})", "letters, digits"},
      {build("first"), "two builds are named"},
  };
  for (const auto& [entry, cause] : cases) {
    list({entry});
    EXPECT_THAT(planted(2, "matrix"), ContainsRegex("reprise-matrix.json:1: builds.1.*" + cause));
  }
  list({build("second")});
  EXPECT_THAT(planted(2, "matrix --only first"), HasSubstr("is the reference"));
  EXPECT_THAT(planted(2, "matrix --only secnd"), HasSubstr("second"));
}

TEST_F(Matrix, ShardsMergeAndAMissingOneFails) {
  list({build("second"), with("third", "COINS", 1)});
  planted(0, "matrix --shard 1/2 --json 1.json");
  planted(1, "matrix --shard 2/2 --json 2.json");
  EXPECT_THAT(planted(1, "merge 1.json"), HasSubstr("missing shard 2 of 2"));
  planted(0, "matrix --shard 2/2 --on draws --json draws.json");
  planted(2, "merge 1.json draws.json");
  planted(1, "merge 1.json 2.json --json out.json");
  EXPECT_EQ(finding_of_twins("environment").b, "third");
}

TEST_F(Matrix, AnOutsideProjectFindsTwoDrawsInOneCallBetweenGccAndClang) {
  install_package();
  folder.expect(0, formatted("cp '{}'/* .", source_path("tests/matrix/planted").string()));
  write_twins("argument-order");
  folder.expect(0, "cmake -B build -DCMAKE_PREFIX_PATH=$PWD/prefix && cmake --build build");
  const std::string standard = folder.expect(0, "build/planted matrix --list");
  EXPECT_EQ(std::count(standard.begin(), standard.end(), '\n'), 16);

  folder.write("reprise-matrix.json", R"({"builds": [{"name": "gcc", "program": "build/planted"},
                                          {"name": "clang", "compiler": "clang++", "flags": "-O0"}]})");
  const std::string output = folder.expect(
      1, "GITHUB_ACTIONS=true GITHUB_WORKSPACE=$PWD build/planted matrix logs --json out.json");
  const Finding finding = finding_of_twins("argument-order");
  EXPECT_EQ(finding.fields.at(0).path, "spread");
#ifdef HAS_STEPPER
  EXPECT_EQ(finding.origin.value().written_b.at(0).line, planted_line("// two draws")) << output;
#endif
  EXPECT_THAT(output, ContainsRegex(formatted("::error file=[^,]*planted.cpp,line={},",
                                              planted_line("// two draws"))));
  EXPECT_THAT(folder.expect(1, finding.reproduce), HasSubstr("tick 41, system argument-order"));

  // The project also makes a CTest test of each log, which fails until it has a golden.
  folder.expect(0, "build/planted bless logs/mended.replay.jsonl");
  folder.expect(
      0,
      "mkdir far && cp logs/mended.golden far/lone.golden && ln -s ../far logs/far && cmake build");
  const std::string tested = folder.expect(8, "ctest --test-dir build");
  EXPECT_THAT(tested, ContainsRegex("planted.verify.logs/mended [ .]*Passed"));
  EXPECT_THAT(tested, ContainsRegex("planted.verify.logs/fault [ .*]*Failed"));
  EXPECT_THAT(tested, ContainsRegex("planted.verify.logs/far/lone [ .*]*Failed"));
}

// A game in C, whose result says which compiler and flags built it.
class MixedLanguages : public Planted {
 protected:
  void build(const std::string& settings = {}) const {
    install_package();
    folder.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\n" + settings + R"(
      project(mixed C CXX)
      set(CMAKE_C_FLAGS_RELEASE -O0)
      find_package(reprise REQUIRED)
      add_executable(mixed main.cpp rules.c)
      target_link_libraries(mixed PRIVATE reprise::harness)
      reprise_add_fuzzer(mixed))");
    folder.write("rules.c", R"(
      int maker(void) {
      #if defined(__clang__) || defined(FLAGGED)
        return 1;
      #else
        return 2;
      #endif
      })");
    folder.write("main.cpp", R"(
      #include <reprise/harness.hpp>
      extern "C" int maker();
      struct Sim {
        static constexpr std::string_view name = "mixed";
        using State = std::array<int, 1>;
        State create(std::uint64_t) { return {}; }
        void tick(State& state) { state[0] += maker(); }
      };
      int main(int argc, char** argv) { return reprise::main<Sim>(argc, argv); })");
    folder.write("a.replay.jsonl", R"({"reprise":1,"sim":"mixed","seed":1,"ticks":3})");
    folder.expect(0, "cmake -B build -DCMAKE_PREFIX_PATH=$PWD/prefix && cmake --build build");
  }

  std::string against(int status, std::string_view other) const {
    folder.write(
        "reprise-matrix.json",
        formatted(R"({{"builds":[{{"name":"first","program":"build/mixed"}},{}]}})", other));
    return folder.expect(status, "TMPDIR=$PWD build/mixed matrix a.replay.jsonl");
  }
};

TEST_F(MixedLanguages, EveryLanguageGetsTheBuildsCompilerAndFlags) {
  build();
  EXPECT_THAT(against(1, R"({"name":"clang","compiler":"clang++"})"),
              ContainsRegex("first +GNU C.. version [^\n]*\nclang +Clang version"));
  EXPECT_THAT(folder.expect(0, "readelf --debug-dump=rawline build/matrix/clang/mixed"),
              ::testing::AllOf(HasSubstr("rules.c"), HasSubstr("main.cpp")));
  against(1, R"({"name":"flagged","flags":"-DFLAGGED -Wl,--gc-sections"})");
  EXPECT_THAT(against(0, R"({"name":"both","compiler":"clang++","c_compiler":"gcc"})"),
              ContainsRegex("both +Clang version [^\n]*, C compiler GNU"));
  EXPECT_THAT(folder.expect(1,
                            "cmake -B fuzz -DCMAKE_PREFIX_PATH=$PWD/prefix "
                            "-DCMAKE_CXX_COMPILER=clang++-19 -DREPRISE_BUILD_FUZZERS=ON"),
              HasSubstr("-DCMAKE_C_COMPILER=clang"));
}

TEST_F(MixedLanguages, SoDoesCThatOnlyASubprojectEnables) {
  build();
  folder.write("part/CMakeLists.txt", "project(part C)\nadd_library(part ../rules.c)");
  folder.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
    project(mixed CXX)
    find_package(reprise REQUIRED)
    add_subdirectory(part)
    add_executable(mixed main.cpp)
    target_link_libraries(mixed PRIVATE reprise::harness part)
    reprise_add_fuzzer(mixed))");
  EXPECT_THAT(against(1, R"({"name":"clang","compiler":"clang++"})"), HasSubstr("DIVERGED"));
  folder.write("half.cmake", "set(CMAKE_CXX_COMPILER clang++)");
  EXPECT_THAT(against(2, R"({"name":"half","toolchain":"half.cmake"})"), HasSubstr("but its C by"));

  const std::string fuzzing =
      "cmake --fresh -B fuzz -DCMAKE_PREFIX_PATH=$PWD/prefix -DREPRISE_BUILD_FUZZERS=ON "
      "-DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_C_COMPILER=";
  folder.expect(0, fuzzing + "clang-19");
  EXPECT_THAT(folder.expect(1, fuzzing + "gcc"), HasSubstr("the C compiler is GNU"));
}

TEST_F(MixedLanguages, ABuildThatDidNotGetItsCompilerIsAnError) {
  build("set(CMAKE_C_COMPILER gcc)");
  EXPECT_THAT(against(2, R"({"name":"clang","compiler":"clang++"})"),
              ContainsRegex("but its C by .*GNU"));
  // As on macOS.
  folder.expect(0, "mkdir bin && ln -s $(command -v clang++) bin/g++");
  EXPECT_THAT(
      against(2, formatted(R"({{"name":"gcc","compiler":"{}"}})", (folder / "bin/g++").string())),
      HasSubstr("is not what it is called"));
  folder.write("gcc.cmake", "set(CMAKE_CXX_COMPILER g++)");
  EXPECT_THAT(against(2, R"({"name":"other","compiler":"clang++","toolchain":"gcc.cmake"})"),
              HasSubstr("it names clang++"));
  folder.write("notes/build.ninja", "mine");
  EXPECT_THAT(against(2, R"({"name":"here","flags":"-O1","folder":"notes"})"),
              HasSubstr("leaves it alone"));
  EXPECT_EQ(folder.expect(0, "ls -A notes"), "build.ninja\n");
}

class Sweep : public Planted {
 protected:
  std::string sweep(int status, const std::string& more) const {
    return planted(status, "sweep planted --ticks 100 --check invariants --json out.json " + more);
  }
  // Each log that was kept must be the one input at fault, and must still fail.
  void expect_shrunk_failures(std::string_view cause) const {
    std::size_t failures = 0;
    for (const Verdict& verdict : results().verdicts) {
      if (verdict.exit_code() == ExitCode::same) continue;
      ++failures;
      EXPECT_THAT(verdict.first_failure()->finding->cause.text, HasSubstr(cause));
      EXPECT_THAT(folder.read(verdict.log),
                  EndsWith("}\n{\"tick\":1,\"input\":{\"amount\":13}}\n"));
    }
    EXPECT_GT(failures, 0U);
  }
};

TEST_F(Sweep, RunsEveryCheckAndKeepsNothingThatPasses) {
  const std::string output = planted(0, "sweep planted --seeds 1..4 --ticks 100");
  EXPECT_THAT(output, ContainsRegex("reload +4 passed"));
  EXPECT_THAT(folder.expect(0, "ls -A sweep-planted"),
              ::testing::MatchesRegex("planted-[0-9a-f]+-1-of-1.progress\n"));
}

TEST_F(Sweep, ShrinksAndKeepsEachFailure) {
  EXPECT_THAT(sweep(1, "--seeds 9..16 --set fault=debt"), ContainsRegex("8 logs: [1-7] ok"));
  expect_shrunk_failures("stock is negative");
  EXPECT_THAT(sweep(1, "--seeds 9..16 --set fault=crash"), HasSubstr("-2.replay.jsonl"));
  expect_shrunk_failures("crashed");
}

TEST_F(Sweep, KeepsTheLogOfAHang) {
  sweep(1, "--seeds 9..16 --set fault=hang --timeout 1 --stop-after 1 -j 1");
  expect_shrunk_failures("hung");
}

TEST_F(Sweep, KeepsTheLogOfABotThatCrashes) {
  EXPECT_THAT(sweep(1, "--seeds 5 --set fault=bot-crash"), ContainsRegex("the bot stopped.*abort"));
  EXPECT_THAT(folder.read("sweep-planted/planted-seed-5.replay.jsonl"), HasSubstr("amount"));
}

TEST_F(Sweep, CarriesOnAfterBeingCutOff) {
  const std::string command = "--seeds 9..16 --set fault=debt";
  sweep(1, command);
  folder.expect(0, "truncate -s -9 sweep-planted/*.progress");
  EXPECT_THAT(sweep(1, command), HasSubstr("7 of 8 seeds were done"));
  EXPECT_EQ(results().verdicts.size(), 8U);
  EXPECT_THAT(sweep(1, command), HasSubstr("8 of 8 seeds were done"));
  EXPECT_THAT(sweep(0, "--seeds 9..16"), Not(HasSubstr("were done")));
}

TEST_F(Sweep, RefusesBadInput) {
  EXPECT_THAT(sweep(2, "--seeds 9..1"), HasSubstr("A no more than B"));
  EXPECT_THAT(sweep(2, "--seeds 0..18446744073709551615"), HasSubstr("the limit is"));
  EXPECT_THAT(sweep(2, "--seeds 1..9 --set falt=debt"), HasSubstr("fault"));
}

TEST_F(Sweep, TheManualsGnuParallelRecipeGivesOneVerdict) {
  const std::string page = source_text("docs/ci.md");
  const std::size_t start = page.find("```sh\nparallel ") + 6;
  folder.write("recipe.sh", page.substr(start, page.find("```", start) - start));
  // The recipe's second machine is left out, and its job made small.
  folder.expect(0, "mkdir build && ln -s '" PLANTED
                   "' build/game && sed -i -e 's/:,[a-z0-9,]*/:/' "
                   "-e 's/sweep game/sweep planted --ticks 50/; s/1\\.\\.10000/1..12/' recipe.sh");
  EXPECT_THAT(folder.expect(0, "HOME=$PWD sh recipe.sh"), HasSubstr("12 logs: 12 ok"));
  EXPECT_THAT(folder.expect(1, "rm shard-3.json && build/game merge shard-*.json"),
              HasSubstr("missing shard 3 of 8"));
}

using StrictFp = Planted;

TEST_F(StrictFp, TheCoreRefusesLaxArithmeticAndTheHarnessTakesIt) {
  const auto preprocess = [&](int status, std::string_view flags, std::string_view file) {
    return folder.expect(status, formatted("g++ -std=c++20 -E -I'{0}/core' -I'{0}/harness' {1} "
                                           "'{0}/{2}' -o out.ii",
                                           REPRISE_SOURCE_DIR, flags, file));
  };
  for (const std::string file : {"economy/flow", "idle/production", "world/day_loop"}) {
    const std::string path = "core/reprise/" + file + ".cpp";
    EXPECT_THAT(preprocess(1, "-ffast-math", path), HasSubstr("remove -ffast-math"));
    EXPECT_THAT(preprocess(1, "-mfpmath=387", path), HasSubstr("excess precision"));
  }
  preprocess(0, "-mfpmath=387 -DREPRISE_ALLOW_LAX_FP", "core/reprise/economy/flow.cpp");
  preprocess(0, "-ffast-math -mfpmath=387", "harness/examples/farm/farm.cpp");
}

}  // namespace
}  // namespace reprise::testing
