#include "planted.hpp"

#include <reprise/builds/object_swap.hpp>

namespace reprise::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// Each part of this game is a C file, whose answer depends on the flag IS_B from some tick on.
class ObjectSwap : public Planted {
 protected:
  void write_part(const std::string& name, int first_tick) const {
    folder.write(name + ".c",
                 formatted("int {}(int tick) {{ return IS_B && tick >= {}; }}", name, first_tick));
  }

  void write_game() const {
    write_part("early", 5);
    write_part("also", 5);
    write_part("late", 6);
    write_part("never", 99);
    folder.write("main.cpp", R"(
      #include <reprise/harness.hpp>
      #include <cstdlib>
      extern "C" { int early(int), also(int), late(int), never(int); }
      struct Sim {
        static constexpr std::string_view name = "planted";
        using State = std::array<int, 2>;
        State create(std::uint64_t) { return {}; }
        void tick(State& state) {
          const int tick = ++state[0];
          state[1] += early(tick) + also(tick) + late(tick) + never(tick);
          state[1] += std::getenv("GAME_BONUS") != nullptr;
        }
      };
      int main(int argc, char** argv) { return reprise::main<Sim>(argc, argv); })");
    folder.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 4.4)
      project(game C CXX)
      find_package(reprise REQUIRED)
      add_library(rules STATIC early.c late.c never.c)
      add_executable(game main.cpp also.c)
      target_link_libraries(game PRIVATE reprise::harness rules)
      target_link_options(game PRIVATE "LINKER:-Map=${CMAKE_BINARY_DIR}/game.map")
      add_custom_command(TARGET game POST_BUILD COMMAND touch "${CMAKE_BINARY_DIR}/linked"))");
    folder.write("a.replay.jsonl", R"({"reprise":1,"sim":"planted","seed":1,"ticks":9})");
  }

  Origin origin_with(std::string_view environment_of_b) const {
    folder.write("reprise-matrix.json",
                 formatted(R"({{"source":".","target":"game","folder":"the builds",)"
                           R"("cmake":["-DCMAKE_PREFIX_PATH={}"],"builds":[)"
                           R"({{"name":"a","flags":"-DIS_B=0 -g0"}},)"
                           R"({{"name":"b","flags":"-DIS_B=1 -g0","runner":"env {}"}}]}})",
                           (folder / "prefix").string(), environment_of_b));
    planted(1, "matrix a.replay.jsonl --json out.json");
    return results().verdicts.at(0).first_failure()->finding.value().origin.value();
  }
};

// With -g0, no line can be named.
TEST_F(ObjectSwap, NamesJustTheSourcesThatMakeTheDifferenceAtTheTick) {
  install_package();
  write_game();
  EXPECT_THAT(origin_with("").objects, ElementsAre(EndsWith("/also.c"), EndsWith("/early.c")));

  const std::string list_products =
      "find 'the builds' '(' -name 'game*' -o -name linked -o -name 'link.d' -o -name '*.[ao]' ')' "
      "-type f -printf '%p %T@\\n' | sort";
  const std::string products = folder.expect(0, list_products);
  const Origin origin = origin_with("GAME_BONUS=1");
  EXPECT_THAT(origin.objects, IsEmpty());
  EXPECT_THAT(origin.notes.back(), HasSubstr("do not account for the difference"));
  EXPECT_EQ(folder.expect(0, list_products), products);
}

TEST_F(ObjectSwap, SaysWhatToAddForAnotherTarget) {
  folder.write("game.exe", "MZ");
  const PreparedBuild native{.made_program = PLANTED};
  const PreparedBuild windows{.made_program = folder / "game.exe"};
  Finding finding{.tick = 5, .since = 4};
  swap_objects(finding, std::array{&native}, windows, "a.replay.jsonl", {});
  EXPECT_THAT(finding.origin.value().notes, ElementsAre(HasSubstr("add a build for b's target")));
}

}  // namespace
}  // namespace reprise::testing
