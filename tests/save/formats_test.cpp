// The files of corpora/formats/ are frozen: mend the code that fails to open one, never the file.
#include "support/support.hpp"

#include <reprise/json/parse.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>

namespace reprise::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::EndsWith;
using ::testing::HasSubstr;

const std::string sampler = SAMPLER_PROGRAM " ";
const std::string program = REPRISE_PROGRAM " ";
const std::string last_hash = "508ff26072e582a6\n";

// The logs are stored under other names, since `reprise verify corpora` has no sampler.
struct Frozen : Scratch {
  Frozen() {
    fs::copy(source_path("corpora/formats/v1"), path());
    for (const std::string name : {"log", "live", "from-save"}) {
      fs::rename(*this / (name + ".jsonl"), *this / (name + ".replay.jsonl"));
    }
  }

  void edit(std::string_view name, std::string_view from, std::string_view to) const {
    std::string text = read(name);
    write(name, text.replace(text.find(from), from.size(), to));
  }

  void expect_all_open() const {
    expect(0, sampler + "verify log.replay.jsonl");
    for (const char* log : {"log.replay.jsonl", "live.replay.jsonl", "from-save.replay.jsonl"}) {
      EXPECT_THAT(expect(0, sampler + "run 2>notes " + log), EndsWith(last_hash));
    }
    expect(0, sampler + "trace log.replay.jsonl --steps --all-states >new.trace");
    expect(0, sampler + "diff sampler.trace new.trace");
  }
};

TEST(FrozenFiles, StillReplayToTheSameHashes) { Frozen().expect_all_open(); }

TEST(FrozenFiles, ThoseOfLaterVersionsDoToo) {
  for (const char* version : {"corpora/formats/v2", "corpora/formats/v3"}) {
    const Frozen files;
    fs::copy(source_path(version), files.path(),
             fs::copy_options::overwrite_existing | fs::copy_options::recursive);
    files.expect_all_open();
    files.expect(0,
                 program + "record idle --load idle.save.json --ticks 60 --bot -o i.replay.jsonl");
    files.expect(0, sampler + "merge results.json");
  }
}

TEST(FrozenFiles, AGoldenWithTicksBetweenItsCheckpointsStillVerifies) {
  const Scratch files;
  fs::copy(source_path("corpora/formats/v3/long.golden"), files.path());
  fs::copy(source_path("corpora/formats/v3/long.jsonl"), files / "long.replay.jsonl");
  EXPECT_THAT(files.expect(0, sampler + "verify long.replay.jsonl"),
              ::testing::Not(HasSubstr("bless")));
}

TEST(FrozenFiles, BlessUpgradesAGoldenOfVersionOne) {
  const Frozen files;
  EXPECT_THAT(files.expect(0, sampler + "verify log.replay.jsonl"), HasSubstr("bless adds that"));
  EXPECT_THAT(files.expect(0, sampler + "bless log.replay.jsonl"),
              HasSubstr("the same, in the present format"));
  EXPECT_THAT(files.read("log.golden"), HasSubstr("\"between\""));
}

TEST(FrozenFiles, CheckSaysWhatEachIsWhateverItsName) {
  const Frozen files;
  const std::vector<std::array<std::string, 3>> kinds{
      {sampler, "log.replay.jsonl", "a log of sampler: 12 ticks, 3 inputs"},
      {sampler, "live.replay.jsonl", "a log of sampler: 12 ticks, 3 inputs"},
      {sampler, "log.golden", "a golden of sampler: 13 checkpoints"},
      {sampler, "sampler.trace", "a trace of sampler: 13 samples"},
      {sampler, "sampler.save.json", "a save of sampler, version 1, at tick 6"},
      {sampler, "known-failures.json", "a list of 2 known failures"},
      {program, "world.save.json", "a save of world, version 1"},
      {program, "idle.save.json", "a save of idle, version 1"},
      {program, "scenario.json", "a world scenario with 3 nations"},
      {program, "economy.json", "an economy with 5 nodes"},
      {program, "idle-game.json", "an idle game with 14 nodes"},
      {program, "lattice.json", "a Lattice save with 3 stocks"}};
  for (const auto& [checker, name, what] : kinds) {
    files.write("nameless", files.read(name));
    EXPECT_THAT(files.expect(0, checker + "check nameless"), HasSubstr(what));
  }
}

TEST(FrozenFiles, TheCoresSavesStillPlay) {
  const Frozen files;
  files.expect(0,
               program + "record world --load world.save.json --ticks 60 --bot -o w.replay.jsonl");
  files.expect(0, program + "record idle --load idle.save.json --ticks 60 --bot -o i.replay.jsonl");
}

void reverse_keys(Json& value) {
  if (Json::Object* object = value.if_object()) {
    Json::Members reversed;
    for (const auto& [key, member] : *object) reversed.emplace(reversed.begin(), key, member);
    for (auto& member : reversed) reverse_keys(member.second);
    value = Json::object(std::move(reversed));
  }
}

TEST(FilesAsPeopleSaveThem, GiveTheSameResults) {
  const Frozen files;
  for (const char* name : {"log.replay.jsonl", "live.replay.jsonl", "from-save.replay.jsonl",
                           "log.golden", "sampler.trace", "sampler.save.json"}) {
    std::string text = "\xef\xbb\xbf";
    const auto add_line = [&](Json&& line) {
      reverse_keys(line);
      text += "\r\n\r\n  " + to_text(line);
    };
    if (std::string_view(name).ends_with(".json")) {
      add_line(parse_json(files.read(name), name));
    } else {
      parse_json_lines(files.read(name), name, add_line);
    }
    files.write(name, text);
  }
  files.edit("log.replay.jsonl", "\"ticks\":12", "\"ticks\": 1.2e1");
  files.edit("log.replay.jsonl", "\"step\":1000", "\"step\":1e3");
  files.edit("log.golden", "\"tick\":12", "\"tick\":12.0");
  files.edit("sampler.save.json", "\"step\":1000", "\"step\":1000.0");
  files.expect_all_open();
  files.expect(0, sampler + "check *.jsonl log.golden sampler.*");
}

TEST(FilesAsPeopleSaveThem, AnyOtherSlipIsAnErrorWithItsLine) {
  const std::vector<std::array<std::string, 4>> slips{
      {"log.replay.jsonl", "\"seed\"", "\"sead\"", ":1: sead: unknown key \"sead\"; did you mean"},
      {"log.replay.jsonl", "\"step\"", "\"stop\"", ":1: stop: unknown key"},
      {"log.replay.jsonl", "\"flag\"", "\"flags\"", ":2: input.flags: unknown key"},
      {"log.replay.jsonl", "\"tick\":2", "\"tick\":2,\"tick\":2",
       ":2: the key \"tick\" is repeated"},
      {"log.golden", "\n", "\r", ":1: lines end in a carriage return alone"},
      {"log.golden", "\"draws\"", "\"draw\"", ":2: draw: unknown key"},
      {"sampler.trace", "\"since\"", "\"sinse\"", ":2: sinse: unknown key"},
      {"sampler.save.json", "\"tick\"", "\"tock\"", ":1: tock: unknown key"}};
  for (const auto& [name, from, to, error] : slips) {
    const Frozen files;
    files.edit(name, from, to);
    EXPECT_THAT(files.expect(2, SAMPLER_PROGRAM " check " + name), HasSubstr(name + error));
  }
}

TEST(LiveLog, CutMidLineReplaysUpToItsLastWholeLineAndSaysSo) {
  const Frozen files;
  const std::string whole = files.read("live.replay.jsonl");
  files.write("cut.replay.jsonl", whole.substr(0, whole.find("{\"tick\":9") + 20));
  const std::string until = files.expect(0, sampler + "run log.replay.jsonl --until 6 2>notes");
  const std::string cut = files.expect(0, sampler + "run cut.replay.jsonl");
  EXPECT_THAT(cut, HasSubstr(until.substr(until.size() - last_hash.size())));
  EXPECT_THAT(cut, HasSubstr("cut off; it replays up to its last whole line, tick 6"));
}

TEST(Commands, DoNotWaitOnAPipeThatALogNames) {
  const Frozen files;
  files.expect(0, "rm sampler.save.json && mkfifo sampler.save.json");
  EXPECT_THAT(files.expect(2, sampler + "check from-save.replay.jsonl"), HasSubstr("not a file"));
}

TEST(Commands, LoseNoFile) {
  const Frozen files;
  const std::string log = files.read("log.replay.jsonl");
  files.expect(2, sampler + "record sampler --ticks 1 -o log.replay.jsonl");
  EXPECT_EQ(files.read("log.replay.jsonl"), log);

  files.write("newer", R"({"reprise_save":2})");
  EXPECT_THAT(files.expect(2, sampler + "run log.replay.jsonl --save newer"),
              HasSubstr("not overwritten"));
  files.write("letter", "dear all");
  files.expect(2, sampler + "run log.replay.jsonl --until 6 --save letter");
  EXPECT_EQ(files.read("letter"), "dear all");
  EXPECT_THAT(files.expect(2, sampler + "run log.replay.jsonl --save idle.save.json"),
              HasSubstr("a save of \"idle\""));
  const std::string cut = files.read("sampler.save.json").substr(0, 60);
  files.write("cut", cut);
  files.expect(0, sampler + "run log.replay.jsonl --until 6 --save cut");
  EXPECT_EQ(files.read("cut.bad-1"), cut);
  EXPECT_EQ(files.read("cut"), files.read("sampler.save.json"));
  files.expect(2, sampler + "verify log.replay.jsonl --json log.golden/report.json");
}

std::string list_of(std::size_t count, const std::function<std::string(const std::string&)>& make) {
  std::string text = "[";
  for (std::size_t i = 0; i < count; ++i) (text += i == 0 ? "" : ",") += make(std::to_string(i));
  return text + "]";
}

std::string names(std::size_t count) {
  return list_of(count, [](const std::string& number) { return '"' + number + '"'; });
}

std::string repeated(std::size_t count, const std::string& value) {
  std::string text = "[" + value;
  while (--count > 0) (text += ',') += value;
  return text + "]";
}

void expect_refused_in_256_mb(const Scratch& files, const std::string& name, const char* cause) {
  EXPECT_THAT(files.expect(2, "ulimit -d 250000; " + program + "check " + name), HasSubstr(cause));
}

TEST(Limits, AFileThatIsTooLargeIsNotRead) {
  const Scratch files;
  for (const auto& [start, mebibytes, cause] :
       {std::tuple{R"({"nodes":)", 1000U, "limit of 16 MiB"},
        std::tuple{R"({"reprise_golden":1)", 1000U, "limit of 16 MiB"},
        std::tuple{R"({"reprise":1)", 1025U, "limit of 1024 MiB"},
        std::tuple{R"({"reprise_save":1)", 1025U, "limit of 1024 MiB"},
        std::tuple{R"({"reprise_trace":1)", 1025U, "limit of 1024 MiB"}}) {
    files.write("large", start);
    fs::resize_file(files / "large", std::uintmax_t{mebibytes} << 20);
    expect_refused_in_256_mb(files, "large", cause);
  }
}

TEST(Limits, EachIsRefusedWithItsFigure) {
  const std::string chain = list_of(65, [](const std::string& number) {
    return R"({"per":1,"from":")" + number + R"(","to":")" + std::to_string(std::stoi(number) + 1) +
           "\"}";
  });
  const std::vector<std::pair<std::string, const char*>> cases{
      {"{\"nodes\":" + std::string(8'000'000, '['), "limit of 128 levels"},
      {"{\"nodes\":" + repeated(8'000'000, "0") + "}", "limit of 1000000 values"},
      {"{\"nodes\":" + repeated(2'000'000, R"({"":{}})") + "}", "limit of 1000000 values"},
      {R"({"reprise":1,"sim":"idle","seed":1,"ticks":10000000001})", "to 10000000000"},
      {R"({"edges":[],"nodes":["a"],"gates":)" + names(10'001) + "}", "10000"},
      {R"({"nodes":)" + names(66) + R"(,"edges":)" + chain + "}", "64"},
      {R"({"nodes":["l","f"],"edges":[{"from":"l","to":"f","per":-1}],)"
       R"("stocks":{"l":1001},)"
       R"("lamps":{"node":"l","fuel":"f","dregs":1}})",
       "1000"},
      {R"({"nations":2001})", "to 2000"},
      {R"({"provinces":4000000000})", "to 20000"},
      {R"({"goods":)" + repeated(251, "{}") + "}", "250"}};
  const Scratch files;
  for (const auto& [text, cause] : cases) {
    files.write("past", text);
    expect_refused_in_256_mb(files, "past", cause);
  }
}

}  // namespace
}  // namespace reprise::testing
