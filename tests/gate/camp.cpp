// A game with the habits of real ones: it keeps a global, forks, changes folder and loads plug-ins.
// The variable HABITS lists those that are on, and with none it is deterministic.
#include <reprise/harness.hpp>
#include <reprise/json/parse.hpp>

#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <random>

namespace camp {

constexpr std::uint64_t odd_day = 9;

bool has(std::string_view habit) {
  static const std::string habits = [] {
    const char* listed = std::getenv("HABITS");
    return " " + std::string(listed != nullptr ? listed : "") + " ";
  }();
  return habits.find(" " + std::string(habit) + " ") != std::string::npos;
}

[[noreturn]] void hang() {
  std::ofstream("hung.pids", std::ios::app) << getpid() << '\n';
  while (true) pause();
}

// Adds a line to a file, and gives how many there were.
std::uint64_t count_in(const char* file) {
  std::ofstream(file, std::ios::app) << '\n';
  return std::filesystem::file_size(file) - 1;
}

struct Statics {
  Statics() {
    if (has("leaves-before-main")) std::filesystem::current_path("assets");
    if (!has("hangs-before-main")) return;
    std::puts("Camp, starting");
    std::fflush(stdout);
    hang();
  }
  ~Statics() {
    if (has("hangs-at-exit")) hang();
    if (!has_played || !has("complains-at-exit")) return;
    std::fputs("WARNING: data race\n::error::from the game\n", stderr);
    std::_Exit(66);
  }
  Statics(const Statics&) = delete;
  Statics& operator=(const Statics&) = delete;

  bool has_played = false;
};
Statics statics;

std::uint64_t day = 0;  // Saved, though it is a global.

struct Camp {
  reprise::Rng rng;
  std::uint64_t food = 0;
  double warmth = 0;
};
BOOST_DESCRIBE_STRUCT(Camp, (), (rng, food, warmth))

struct Share {
  std::uint64_t food = 0;
};
BOOST_DESCRIBE_STRUCT(Share, (), (food))

struct Rules {
  std::uint64_t ration = 1;
};
BOOST_DESCRIBE_STRUCT(Rules, (), (ration))

struct CampSim {
  static constexpr std::string_view name = "camp";
  using State = Camp;
  using Input = Share;
  using Config = Rules;

  explicit CampSim(const Rules& given) : rules(given) {
    if (has("moves") && !std::exchange(has_moved, true)) std::filesystem::current_path("assets");
  }
  ~CampSim() {
    if (has("hangs-in-destructor")) hang();
  }
  CampSim(const CampSim&) = delete;
  CampSim& operator=(const CampSim&) = delete;

  static Camp create(std::uint64_t seed) {
    statics.has_played = true;
    day = 0;
    return {reprise::Rng{seed}};
  }

  static void apply(Camp& camp, const Share& share) { camp.food += share.food; }

  static std::optional<Share> bot(const Camp&, reprise::Rng& rng) {
    return day % 4 == 0 ? std::optional(Share{rng.below(5U)}) : std::nullopt;
  }

  void tick(Camp& camp, reprise::Tick& tick) const {
    while (has("spins")) tick.system("wait", [] {});
    tick.system("forage", [&] { forage(camp); });
    if (day == odd_day) tick.system("mishap", [&] { mishap(camp); });
  }

  void advance(Camp& camp, std::uint64_t days) const {
    for (; days > 0; --days) {
      forage(camp);
      if (day == odd_day) mishap(camp);
    }
  }

  void forage(Camp& camp) const {
    day += 1;
    camp.food += rules.ration + (has("greedy") ? 1 : 0);
    if (has("plug-in")) {
      static void* const rule = dlsym(dlopen("./rules.so", RTLD_NOW), "forage");
      camp.food += reinterpret_cast<std::uint64_t (*)(reprise::Rng&)>(rule)(camp.rng);
    } else if (!has("never-draws")) {
      camp.food += camp.rng.below(10U);
    }
    if (has("two-dice")) {
      for (const unsigned sides : {6U, 8U}) camp.food += camp.rng.below(sides);
    }
    if (has("table")) {
      static const std::uint64_t bonus = reprise::Rng{1}.below(3U);
      camp.food += bonus;
    }
    if (has("global-dice")) {
      static reprise::Rng dice{1};
      dice.next();
    }
  }

  static void mishap(Camp& camp) {
    static std::uint64_t mishaps = 0;
    if (has("static")) camp.food += ++mishaps;
    if (has("noisy")) camp.food += std::random_device{}();
    // Like a race that is lost now and then, but in a known process.
    if (has("flaky")) camp.food += count_in("runs") % 3 == 1 ? 1 : 0;
    if (has("flaky-draw") && count_in("runs") == 1) reprise::Rng{1}.next();
    if (has("reads-a-file")) camp.food += std::filesystem::file_size("map.dat");
    if (has("negative-zero")) camp.warmth = -camp.warmth;
    if (has("crashes")) std::abort();
    if (has("hangs")) hang();
    if (has("throws")) throw std::runtime_error("oh\n::error::no\r  ::stop-commands::x ##[error]y");
    if (!has("forks")) return;
    if (fork() == 0) std::exit(0);
    wait(nullptr);
    if (fork() == 0) std::abort();
    wait(nullptr);
  }

  static void visit(const Camp& camp, reprise::Visitor& state) {
    if (has("shows-nothing")) return;
    state.field("day", day);
    state.field(has("renamed") ? "stores" : "food", camp.food);
    state.field("warmth", camp.warmth);
    if (has("map")) {
      state.field("prices", std::map<std::string, float>{{"salt", has("dear") ? 2.F : 1.F}});
    }
    if (!has("sparse")) return;
    state.list("tents", std::array{0, 1}, [&](int tent) {
      if (tent == 1 || has("dense")) state.field("fire", tent == 1 ? 1 : -3);
    });
  }

  static std::string save(const Camp& camp) {
    return to_text(reprise::to_json(std::pair{has("unloadable") ? 0 : day + 1, camp}));
  }

  static void load(Camp& camp, std::string_view text) {
    if (has("counts-loads")) count_in(("loads-by-" + std::to_string(getpid())).c_str());
    std::tie(day, camp) =
        reprise::from_json<std::pair<std::uint64_t, Camp>>(reprise::parse_json(text, "camp"));
    if (day-- == 0) throw reprise::Error("there is no such day");
  }

  static void series(const Camp&, reprise::Series& out) {
    out.add("day", static_cast<double>(day));
  }

  static inline bool has_moved = false;
  Rules rules;
};

}  // namespace camp

int main(int argc, char** argv) { return reprise::main<camp::CampSim>(argc, argv); }
