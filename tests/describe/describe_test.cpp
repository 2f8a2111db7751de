#include "adoption/programs.hpp"

namespace reprise::testing {
namespace {

using ::testing::HasSubstr;
using Describe = WithPrograms;

TEST_F(Describe, SeesAChangeInEachKindOfMemberAndNoAddress) {
  expect(0, "described record zoo --ticks 5 -o z.replay.jsonl && described verify z.replay.jsonl");
  const std::map<std::string, std::vector<std::string>> parts{
      {"mane", {"animals[id 12].mane"}},
      {"mate", {"animals[id 14].mate", "\"animals[id 15]\"", "\"animals[id 13]\""}},
      {"species", {"\"all_species[2]\""}},
      {"hungry", {"1 field differs", "hungry[1]", "only in a"}},
      {"sold", {"2 fields differ", "animals[id 11]   only in a"}},
      {"keeper", {"keepers[1].value.is_awake"}},
      {"mascot", {"mascot.subclass", "\"Lion\""}},
      {"bids", {"bids[0]"}},
      {"cage", {"open_cage"}},
      {"deputy", {"deputy.is_shown_above"}},
      {"guest", {"guest.has_value"}},
      {"gate", {"gate.index"}},
      {"visitors", {"visitors[0]"}},
      {"tickets", {"tickets"}},
      {"spare", {"spare.slots[1].name"}},
      {"kiosk", {"kiosk.x"}},
      {"weather", {"g_weather"}}};
  // It is in a union, which is left out.
  expect(0, "described diff z.replay.jsonl 'env PART=feed described'");
  for (const auto& [part, texts] : parts) {
    const std::string report = expect(
        1, "described diff z.replay.jsonl --origin-budget 0 'env PART=" + part + " described'",
        {"tick 3, system change"});
    for (const std::string& text : texts) EXPECT_THAT(report, HasSubstr(text));
  }
}

TEST_F(Describe, ListsWhatItLeavesOutAndOverwritesNothing) {
  const std::string command =
      "reprise describe " ZOO_LIBRARY " --type zoo::Zoo --global 'zoo::g_*' -o f.hpp";
  expect(0, command,
         {"Zoo::lock_ is left out", "Zoo::feed_ is left out: it is a union",
          "g_calls is left out: it is static in zoo.cpp"});
  expect(2, "echo '// mine' >>f.hpp && " + command, {"not overwritten"});
  EXPECT_THAT(scratch.read("f.hpp"), HasSubstr("// mine"));
  expect(2, "reprise describe " ZOO_LIBRARY " --type Zoo", {"did you mean zoo::Zoo?"});
  expect(2, "reprise describe f.hpp --type Zoo", {"f.hpp: expected a program"});
  expect(2, "objcopy -g " ZOO_LIBRARY " plain.a && reprise describe plain.a --type zoo::Zoo",
         {"build it with -g"});
}

TEST_F(Describe, AFileIsStaleForANewMemberAndNotForAnEdit) {
  expect(0, "reprise describe " ZOO_LIBRARY " --type zoo::Zoo -o f.hpp");
  expect(0, "sed -i '/it.gate_/s|out|// out|; s/$/\\r/' f.hpp && reprise describe " ZOO_LIBRARY
            " --check f.hpp");
  const std::string compile = "clang++ -std=c++20 -g -fstandalone-debug -c " +
                              source_path("tests/describe/zoo.cpp").string();
  expect(0, compile + " && reprise describe zoo.o --check f.hpp");
  expect(1, compile + " -DZOO_HAS_A_POND && reprise describe zoo.o --check f.hpp",
         {"out.field(\"pond\", it.pond_);"});
  expect(2, "echo >empty.hpp && reprise describe zoo.o --check empty.hpp",
         {"describe did not write it"});
}

TEST_F(Describe, WritesCForCAndSeesATypeChange) {
  scratch.write("game.h",
                "typedef struct { int id; char tag[4]; } Item;\n"
                "struct unit { NUMBER hp; Item bag[2]; struct unit* foe; void (*think)(void); };\n"
                "extern struct unit units[];\n");
  scratch.write("game.c", "#include \"game.h\"\nstruct unit units[3];\nshort grid[2][3];\n");
  expect(0, "gcc -g -DNUMBER=int -c game.c && reprise describe game.o --global game.c -o f.h");
  EXPECT_THAT(scratch.read("f.h"), HasSubstr("reprise_begin_list(v, \"bag\", \"id\");"));
  expect(0,
         "echo '#include \"f.h\"' >use.c && gcc -std=c99 -pedantic -Wall -Werror -DNUMBER=int -c "
         "use.c -I" +
             source_path("core").string());
  expect(0, "reprise describe game.o --check f.h");
  expect(1,
         "echo 'int turn;' >>game.c && gcc -g -DNUMBER=float -c game.c && reprise describe game.o "
         "--check f.h",
         {"it->hp of unit has another type now", "turn of the globals is new"});
}

TEST_F(Describe, FindsTheLegacyExamplesFaultsAsItsOwnVisitDoes) {
  expect(
      0,
      "legacy record marches --bot --ticks 60 -o g.replay.jsonl && described bless g.replay.jsonl");
  expect(0, "described verify g.replay.jsonl --require reload --require workers");
  expect(1, "FAULT=dropped described verify g.replay.jsonl", {"[reload]", ".walls.raw"});
  expect(1, "FAULT=workers described verify g.replay.jsonl",
         {"tick 37, system harvest", "[workers]"});
  expect(1, "described diff g.replay.jsonl 'env FAULT=draw described'",
         {"tick 37, system harvest", "towns[id 3].dice.state"});
  expect(1, "described diff g.replay.jsonl 'env FAULT=value described'",
         {"tick 37, system march", "towns[id 5].walls.raw"});
}

TEST_F(Describe, TheManualsLeastProgramGetsAVerdict) {
  expect(0,
         "mine record mine --ticks 50 -o g.replay.jsonl && mine verify g.replay.jsonl --require "
         "reload",
         {"the state is bytes"});
}

TEST_F(Describe, WithNoneTheSavedBytesAreTheState) {
  expect(0,
         "described record saved-marches --ticks 60 -o g.replay.jsonl && described verify "
         "g.replay.jsonl --require reload");
  const std::string report = expect(1, "described diff g.replay.jsonl 'env FAULT=value described'",
                                    {"tick 37", "1 field differs", "saved_bytes["});
#ifdef HAS_STEPPER
  EXPECT_THAT(report, ::testing::ContainsRegex(
                          "the first differing byte was saved at.*serialize, [^\n]*save.cpp:"));
#endif
  expect(1, "described diff g.replay.jsonl --tolerance 0.9 'env FAULT=value described'");
}

}  // namespace
}  // namespace reprise::testing
