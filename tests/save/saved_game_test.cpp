#include "support/support.hpp"

#include <reprise/base/files.hpp>
#include <reprise/base/rng.hpp>
#include <reprise/base/text.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/save.hpp>

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace {

// By an Adapter and by a config's constructor.
std::vector<std::int32_t> values_seen;

struct Watched {
  std::int32_t value = 0;
};

}  // namespace

template <>
struct reprise::Adapter<Watched> {
  static std::int32_t to(const Watched& watched) { return watched.value; }
  static Watched from(std::int32_t value) { return {values_seen.emplace_back(value)}; }
};

namespace reprise::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

struct Purse {
  std::int32_t gold = 0;
  std::vector<double> debts;
  Json notes;
};
BOOST_DESCRIBE_STRUCT(Purse, (), (gold, debts, notes))

struct PurseConfig {
  std::int32_t most_gold = 1000;
};
BOOST_DESCRIBE_STRUCT(PurseConfig, (), (most_gold))

// Version 2 called the gold "coins", and version 3 had no debts.
struct PurseSim {
  static constexpr std::string_view name = "purse";
  static constexpr std::uint32_t save_version = 4;
  using State = Purse;
  using Config = PurseConfig;

  explicit PurseSim(const Config& config) : most_gold(config.most_gold) {}
  static std::vector<Migration> migrations() {
    return {[](Json& state) {
              state.set("gold", JsonView(state)["coins"].json());
              state.take("coins");
            },
            [](Json& state) { state.set("debts", Json::Array{}); }};
  }
  static Purse create(std::uint64_t seed) { return {static_cast<std::int32_t>(seed), {0.1}, {}}; }
  static void heal(Purse& purse) { purse.gold = std::max(purse.gold, 0); }
  Violation check(const Purse& purse) const {
    return purse.gold >= 0 && purse.gold <= most_gold ? Violation{} : "gold: out of range";
  }

  std::int32_t most_gold;
};

struct WatchfulSim {
  static constexpr std::string_view name = "watchful";
  using State = Watched;
  using Config = PurseConfig;

  explicit WatchfulSim(const Config& config) { values_seen.push_back(config.most_gold); }
  static Watched create(std::uint64_t) { return {55}; }
};

using PurseGame = SavedGame<PurseSim>;
constexpr std::uint64_t fresh_seed = 7;

std::string purse_save(std::uint32_t version, Json::Members members, std::string sim = "purse") {
  Json state = Json::object(std::move(members));
  state.set("notes", {});
  return encode_save({std::move(sim), version, 30, 1, {}, state, {}});
}

std::string purse_with(std::int32_t gold, std::uint32_t version = PurseSim::save_version) {
  return purse_save(version, {{"gold", gold}, {"debts", Json::Array{0.1, -0.0, 1e300}}});
}

std::ptrdiff_t files_in(const Scratch& scratch) {
  return std::distance(fs::directory_iterator(scratch.path()), fs::directory_iterator());
}

TEST(SavedGame, StartsFreshThenResumesWithItsOwnConfigAndGivesTheSameBytes) {
  const Scratch scratch;
  PurseGame first(scratch / "s", fresh_seed, to_json(PurseConfig{5000}));
  EXPECT_FALSE(first.reason());
  first.state().gold = 4000;
  first.save(12);
  const std::string bytes = scratch.read("s");

  PurseGame second(scratch / "s", 99);
  EXPECT_FALSE(second.reason());
  EXPECT_EQ(second.loaded_tick(), 12U);
  EXPECT_EQ(hash_of(second.state()), hash_of(first.state()));
  second.save(12);
  EXPECT_EQ(scratch.read("s"), bytes);
  EXPECT_EQ(scratch.read("s.last-loaded"), bytes);
  EXPECT_EQ(files_in(scratch), 2);
}

TEST(SavedGame, MigratesThenHealsThenChecks) {
  const Scratch scratch;
  scratch.write("s", purse_save(2, {{"coins", -5}}));
  PurseGame healed(scratch / "s", fresh_seed);
  EXPECT_FALSE(healed.reason());
  EXPECT_EQ(healed.state().gold, 0);
  scratch.write("s", purse_save(3, {{"gold", 8}}));
  EXPECT_EQ(PurseGame(scratch / "s", fresh_seed).state().gold, 8);
}

TEST(SavedGame, ABadSaveGivesAFreshGameAndAReasonAndIsKeptAside) {
  std::string edited = purse_with(5);
  edited.replace(edited.find("\"gold\":5"), 8, "\"gold\":6");
  const std::vector<std::tuple<std::string, LoadFault, std::string>> cases{
      {purse_with(5).substr(0, 40), LoadFault::malformed, "s:1: "},
      {"", LoadFault::malformed, "empty"},
      {edited, LoadFault::corrupt, "checksum"},
      {purse_with(5, 1), LoadFault::too_old, "from 2 on"},
      {purse_with(5, 2), LoadFault::migration_failed, "from version 2 to 3"},
      {purse_with(1001), LoadFault::invalid, "gold: out of range"},
      {purse_save(4, {{"gold", 1}, {"debts", Json::Array{1, "x"}}}), LoadFault::invalid,
       "debts[1]"},
      {purse_save(4, {}, "chess"), LoadFault::invalid, "a save of \"chess\""}};
  const Scratch scratch;
  int count = 0;
  for (const auto& [text, fault, cause] : cases) {
    scratch.write("s", text);
    PurseGame game(scratch / "s", fresh_seed);
    ASSERT_TRUE(game.reason()) << text;
    EXPECT_EQ(game.reason()->fault(), fault) << text;
    EXPECT_THAT(game.reason()->what(), HasSubstr(cause));
    EXPECT_EQ(game.state().gold, 7);
    game.save(0);
    const std::string aside = "s.bad-" + std::to_string(++count);
    EXPECT_EQ(game.kept_as(), scratch / aside);
    EXPECT_EQ(scratch.read(aside), text);
  }
}

TEST(SavedGame, SaysWhenTheFileIsUnreadable) {
  const Scratch scratch;
  scratch.write("s/inner", "");
  PurseGame game(scratch / "s", fresh_seed);
  ASSERT_TRUE(game.reason());
  EXPECT_EQ(game.reason()->fault(), LoadFault::unreadable);
  EXPECT_THAT(error_of([&] { game.save(0); }), HasSubstr("cannot be written"));
}

TEST(SavedGame, NeverOverwritesASaveFromANewerVersion) {
  const Scratch scratch;
  for (const std::string& newer : {purse_with(5, 5), std::string(R"({"reprise_save":2,"a":1})")}) {
    scratch.write("s", newer);
    PurseGame game(scratch / "s", fresh_seed);
    ASSERT_TRUE(game.reason());
    EXPECT_EQ(game.reason()->fault(), LoadFault::newer_version);
    EXPECT_THAT(error_of([&] { game.save(0); }), HasSubstr("not overwritten"));
    EXPECT_EQ(scratch.read("s"), newer);
    EXPECT_EQ(files_in(scratch), 1);
  }
}

TEST(SavedGame, KeepsAsideAFileThatWentBadWhileTheGameRan) {
  const Scratch scratch;
  PurseGame game(scratch / "s", fresh_seed);
  scratch.write("s", "a letter");
  game.save(0);
  EXPECT_EQ(scratch.read("s.bad-1"), "a letter");
}

TEST(SavedGame, KeepsAsideASaveThatItNeverLoaded) {
  const Scratch scratch;
  PurseGame game(scratch / "s", fresh_seed);
  scratch.write("s", purse_with(900));
  for (const std::uint64_t tick : {1, 2, 3}) game.save(tick);
  EXPECT_EQ(game.kept_as(), scratch / "s.other-1");
  EXPECT_EQ(scratch.read("s.other-1"), purse_with(900));

  scratch.write("s", purse_with(800));  // As from another copy of the game.
  game.save(4);
  EXPECT_EQ(scratch.read("s.other-2"), purse_with(800));
}

TEST(SavedGame, KeepsAsideASaveWhoseFolderCouldNotBeReadAtTheStart) {
  const Scratch scratch;
  scratch.write("away/s", purse_with(900));
  fs::create_symlink("saves", scratch / "saves");  // A loop, since permissions do not stop root.
  PurseGame game(scratch / "saves/s", fresh_seed);
  EXPECT_TRUE(game.reason());
  fs::remove(scratch / "saves");
  fs::rename(scratch / "away", scratch / "saves");
  game.save(1);
  EXPECT_EQ(scratch.read("saves/s.other-1"), purse_with(900));
}

TEST(SavedGame, SavesWhereItStartedThoughTheGameChangesFolder) {
  const Scratch scratch;
  scratch.write("assets/s", "an asset");
  const fs::path usual = fs::current_path();
  fs::current_path(scratch.path());
  PurseGame game("s", fresh_seed);
  fs::current_path("assets");
  game.save(5);
  fs::current_path(usual);
  EXPECT_EQ(scratch.read("assets/s"), "an asset");
  EXPECT_EQ(PurseGame(scratch / "s", fresh_seed).loaded_tick(), 5U);
}

// All its state is in globals, and its `load` refuses the number 13.
struct GlobalSim {
  static constexpr std::string_view name = "global";
  static inline int score = 0;
  static inline int loads = 0;
  struct State {};

  static State create(std::uint64_t) {
    score = 0;
    return {};
  }
  static std::string save(const State&) { return std::to_string(score); }
  static void load(State&, std::string_view text) {
    ++loads;
    if (text == "13") throw Error("unlucky");
    score = std::stoi(std::string(text));
  }
};

void save_scores(const fs::path& file, std::initializer_list<int> scores) {
  SavedGame<GlobalSim> game(file, fresh_seed);
  const int loads = GlobalSim::loads;
  for (const int score : scores) {
    GlobalSim::score = score;
    game.save(1);
    EXPECT_EQ(GlobalSim::score, score);
  }
  EXPECT_EQ(GlobalSim::loads, loads);
}

TEST(SavedGame, NeverLoadsWhileItSavesAndFallsBackToTheSaveBefore) {
  const Scratch scratch;
  save_scores(scratch / "s", {1, 2, 13});
  const SavedGame<GlobalSim> game(scratch / "s", fresh_seed);
  EXPECT_EQ(GlobalSim::score, 2);
  ASSERT_TRUE(game.reason());
  EXPECT_THAT(game.reason()->what(), HasSubstr("unlucky"));
  EXPECT_EQ(game.fell_back_to(), scratch / "s.previous");

  // That game ended without saving.
  EXPECT_FALSE(SavedGame<GlobalSim>(scratch / "s", fresh_seed).reason());
  EXPECT_EQ(GlobalSim::score, 2);
}

TEST(SavedGame, FallsBackToTheLastThatLoadedWhenEveryLaterSaveIsBad) {
  const Scratch scratch;
  save_scores(scratch / "s", {4, 5});
  save_scores(scratch / "s", {13, 13, 13});
  EXPECT_EQ(SavedGame<GlobalSim>(scratch / "s", fresh_seed).fell_back_to(),
            scratch / "s.last-loaded");
  EXPECT_EQ(GlobalSim::score, 5);

  fs::remove(scratch / "s");
  EXPECT_TRUE(SavedGame<GlobalSim>(scratch / "s", fresh_seed).fell_back_to().empty());
  EXPECT_EQ(GlobalSim::score, 0);
}

TEST(SavedGame, ABackupReplacesNoFileOfThePlayers) {
  const Scratch scratch;
  scratch.write("s.previous", "a letter");
  save_scores(scratch / "s", {1, 2});
  EXPECT_EQ(scratch.read("s.previous.other-1"), "a letter");
}

TEST(SavedGame, RefusesAStateThatCouldNotBeLoadedAgain) {
  const Scratch scratch;
  scratch.write("s", purse_with(5));
  PurseGame game(scratch / "s", fresh_seed);
  game.state().gold = 1001;
  EXPECT_THAT(error_of([&] { game.save(31); }), HasSubstr("gold: out of range"));
  game.state().gold = 5;
  for (int depth = 0; depth < 200; ++depth) game.state().notes = Json::Array{game.state().notes};
  EXPECT_THAT(error_of([&] { game.save(31); }), HasSubstr("nested deeper"));
  EXPECT_EQ(scratch.read("s"), purse_with(5));
}

TEST(SavedGame, TheManualsExampleResumes) {
  const Scratch scratch;
  EXPECT_EQ(scratch.expect(0, SAVE_EXAMPLE), "day 1\n");
  EXPECT_EQ(scratch.expect(0, SAVE_EXAMPLE), "day 2\n");
  scratch.write("town.save.json", "{");
  EXPECT_THAT(scratch.expect(0, SAVE_EXAMPLE), HasSubstr("(save: malformed)\nday 2\n"));
}

TEST(SaveFile, EveryTruncationAndEveryFlippedBitIsRefusedOrLoadsTheSame) {
  const std::string whole = purse_with(5);
  std::size_t refused = 0;
  const auto try_load = [&](const std::string& text) {
    std::vector<std::string> outcomes;
    for (const Checksum checksum : {Checksum::at_once, Checksum::while_loading}) {
      try {
        load_save(decode_save(text, "s", checksum), {"purse", PurseSim::save_version, {}},
                  [&](SaveFile save) -> Violation {
                    Purse purse;
                    save.state.load(&purse, type_of<Purse>());
                    save.state = to_json(purse);
                    EXPECT_EQ(encode_save(save), whole) << text;
                    return std::nullopt;
                  });
        outcomes.emplace_back("loaded");
      } catch (const LoadError& error) {
        outcomes.emplace_back(to_string(error.fault()));
      }
    }
    EXPECT_EQ(outcomes[0], outcomes[1]) << text;
    if (outcomes[0] != "loaded") ++refused;
  };
  for (std::size_t at = 0; at < whole.size(); ++at) {
    try_load(whole.substr(0, at));
    for (int bit = 0; bit < 8; ++bit) {
      std::string flipped = whole;
      flipped[at] = static_cast<char>(flipped[at] ^ (1 << bit));
      try_load(flipped);
    }
  }
  EXPECT_GT(refused, 8 * whole.size());
}

TEST(SaveFile, NoCodeOfTheGameIsGivenADamagedValue) {
  const Scratch scratch;
  SavedGame<WatchfulSim> first(scratch / "s", 1, parse_json(R"({"most_gold":77})", "config"));
  first.save(1);
  SavedGame<WatchfulSim>(scratch / "bare", 1).save(1);
  for (const auto& [name, from, to] : {std::tuple{"s", ":77", ":78"}, {"bare", ":55", ":56"}}) {
    scratch.write(name, replaced(scratch.read(name), from, to));
    values_seen.clear();
    const SavedGame<WatchfulSim> game(scratch / name, 1);
    EXPECT_EQ(game.reason().value().fault(), LoadFault::corrupt);
    EXPECT_THAT(values_seen, ::testing::Each(1000));  // The default config.
  }
}

TEST(SavedGame, AStateTooLargeForMemoryIsSavedLoadedAndBackedUp) {
  const Scratch scratch;
  for (const double debt : {0.125, 0.375}) {
    PurseGame game(scratch / "s", fresh_seed);
    game.state().debts.assign(most_bytes_in_memory / 4, debt);
    game.save(1);
  }
  EXPECT_EQ(files_in(scratch), 2);
  EXPECT_EQ(PurseGame(scratch / "s", fresh_seed).state().debts.back(), 0.375);
  std::string damaged = scratch.read("s");
  damaged[damaged.find("0.375", most_bytes_in_memory) + 2] = '4';
  scratch.write("s", damaged);
  PurseGame game(scratch / "s", fresh_seed);
  EXPECT_EQ(game.reason().value().fault(), LoadFault::corrupt);
  EXPECT_EQ(game.state().debts, std::vector(most_bytes_in_memory / 4, 0.125));
}

TEST(SavedState, AGamesOwnBytesAreHexOnlyInAFile) {
  std::string bytes(200'001, '\0');
  Rng rng(1);
  for (char& byte : bytes) byte = static_cast<char>(rng.next());
  const std::string expected = bytes;
  const char* const place = bytes.data();
  const SaveFile save{"own", 1, 0, 0, {}, SavedState::of_bytes(std::move(bytes))};
  save.state.with_bytes([&](std::string_view given) { EXPECT_TRUE(given.data() == place); });

  const std::string text = encode_save(save);
  EXPECT_TRUE(text == encode_save({"own", 1, 0, 0, {}, to_json(Bytes{expected})}));
  std::string loaded;
  decode_save(text, "s").state.with_bytes([&](std::string_view given) { loaded = given; });
  EXPECT_TRUE(loaded == expected);
  const SavedState odd = decode_save(encode_save({"own", 1, 0, 0, {}, Json("abc")}), "s").state;
  EXPECT_EQ(error_of([&] { odd.with_bytes([](std::string_view) {}); }),
            "s:2: expected pairs of hex digits");
}

TEST(WriteFile, ContentThatThrowsLeavesTheOldFileAndNoDraft) {
  const Scratch scratch;
  scratch.write("f", "old");
  const auto half = [](ByteSink sink) {
    sink("new");
    throw Error("no more");
  };
  EXPECT_THROW(write_file(scratch / "f", half), Error);
  EXPECT_THROW(create_numbered(scratch / "g", "", half), Error);
  EXPECT_EQ(scratch.read("f"), "old");
  EXPECT_EQ(files_in(scratch), 1);
}

TEST(WriteFile, AWriterKilledAtAnyMomentLeavesTheOldFileOrTheNewOne) {
  const Scratch scratch;
  const std::array texts{std::string(150'000, 'a'), std::string(100'000, 'b')};
  write_file(scratch / "f", texts[0]);
  Rng rng(1);
  for (int kill_count = 0; kill_count < 200; ++kill_count) {
    std::array<int, 2> started{};
    ASSERT_EQ(pipe(started.data()), 0);
    const pid_t writer = fork();
    ASSERT_GE(writer, 0);
    close(started[1]);
    if (writer == 0) {
      for (std::size_t turn = 1; !try_write_file(scratch / "f", texts[turn % 2]);) ++turn;
      _exit(1);
    }
    char nothing = 0;
    ASSERT_EQ(read(started[0], &nothing, 1), 0);  // Returns once the writer has closed its end.
    close(started[0]);
    usleep(rng.below(3000U));
    kill(writer, SIGKILL);
    int status = 0;
    waitpid(writer, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status));
    const std::string left = scratch.read("f");
    ASSERT_TRUE(left == texts[0] || left == texts[1]) << left.size() << " bytes";
  }
  EXPECT_GT(files_in(scratch), 1) << "no kill fell inside a write, which leaves its draft";
}

// A limit on the size of files fails a write part-way, as a full disk does, and needs no privilege.
TEST(WriteFile, AFullDiskIsAnErrorAndLeavesTheOldFile) {
  const Scratch scratch;
  scratch.write("s", purse_with(5));
  PurseGame game(scratch / "s", fresh_seed);
  game.state().debts.assign(5000, 0.25);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const auto usual_handler = std::signal(SIGXFSZ, SIG_IGN);
  for (const rlim_t room : {0, 1, 4096, 25'000}) {
    const rlimit full{room, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &full);
    const std::string error = error_of([&] { game.save(31); });
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_THAT(error, HasSubstr(": cannot be written"));
    EXPECT_EQ(scratch.read("s"), purse_with(5));
    EXPECT_EQ(files_in(scratch), fs::exists(scratch / "s.last-loaded") ? 2 : 1);
  }
  std::signal(SIGXFSZ, usual_handler);
  game.save(31);
  EXPECT_EQ(PurseGame(scratch / "s", fresh_seed).state().debts.size(), 5000U);
}

TEST(WriteFile, KeepsALinkAndThePermissions) {
  const Scratch scratch;
  scratch.write("real", "old");
  fs::permissions(scratch / "real", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("real", scratch / "link");
  write_file(scratch / "link", "new");
  EXPECT_TRUE(fs::is_symlink(scratch / "link"));
  EXPECT_EQ(scratch.read("real"), "new");
  EXPECT_EQ(fs::status(scratch / "real").permissions() & fs::perms::others_read, fs::perms::none);
}

}  // namespace
}  // namespace reprise::testing
