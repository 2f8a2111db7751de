// A game with every member, and with the faults that hide from checkpoints and from a plain reload.
// The environment variable PLANT lists the faults that are on; with none, it is their clean twin.
#include <reprise/harness.hpp>

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <locale>
#include <random>
#include <sstream>

namespace planted {

// No checkpoint of a log of 1,000 ticks, which has one every eighth.
constexpr std::int64_t fault_tick = 501;

bool has(const std::string& fault) {
  static const char* const chosen = std::getenv("PLANT");
  static const std::string list = std::string(",") + (chosen != nullptr ? chosen : "") + ",";
  return list.find("," + fault + ",") != std::string::npos;
}

struct Order {
  std::int64_t stones = 0;
};
BOOST_DESCRIBE_STRUCT(Order, (), (stones))

struct Rules {
  std::int64_t map = 0;
  std::int64_t viewer = 0;
  std::int64_t volume = 0;
  std::uint64_t ballast = 0;
};
BOOST_DESCRIBE_STRUCT(Rules, (), (map, viewer, volume, ballast))

struct Fort {
  std::int64_t day = 0;
  std::int64_t walls = 1;
  std::int64_t score = 0;
  std::int64_t marches = 0;
  std::int64_t queued = 0;
  std::int64_t banner = 0;
  std::int64_t medals = 0;
  std::int64_t stun = 0;  // Saved and not visited, so a lossy save shows only by its effect.
  double rate = 0.25;
  double flash = 0;  // Written afresh in each tick, like the news.
  std::vector<std::int64_t> news;
  mutable std::int64_t strength = -1;  // A cache of `walls`.
};

std::int64_t days_in_this_process = 0;
bool follows_another_game = false;
std::uint64_t ticks_run = 0;
std::uint64_t frames_run = 0;

[[gnu::noinline]] std::int64_t scratch_on_the_stack(bool is_set) {
  volatile std::int64_t scratch;
  if (is_set) scratch = 0;
  return scratch;
}

class FortSim {
 public:
  static constexpr std::string_view name = "fort";
  static constexpr std::array local_settings{"viewer=1", "viewer=2", "volume=3"};
  static constexpr unsigned rollback_ticks = 6;
  static constexpr unsigned workers = 2;
  using State = Fort;
  using Input = Order;
  using Config = Rules;

  explicit FortSim(const Rules& rules) : rules_(rules), ballast_(rules.ballast) {}

  Fort create(std::uint64_t seed) const {
    static const std::uint64_t first_seed = seed;
    static const std::int64_t first_map = rules_.map;
    days_in_this_process = 0;
    follows_another_game = seed != first_seed;
    Fort fort;
    fort.banner = static_cast<std::int64_t>((has("first-seed") ? first_seed : seed) % 1000) +
                  (has("first-map") ? first_map : rules_.map);
    return fort;
  }

  void apply(Fort& fort, const Order& order) const {
    fort.walls += order.stones + (scratch_on_the_stack(!input_stack_is_planted) & 0xff);
    if (!has("mended-by-visit") && !has("mended-by-check")) fort.strength = -1;
    if (has("viewer") && rules_.viewer == 2) ++fort.medals;
  }

  static void tick(Fort& fort, reprise::Tick& tick) {
    ++ticks_run;
    ++fort.day;
    const bool is_due = fort.day == fault_tick;
    tick.system("siege", [&] {
      if (fort.strength < 0) fort.strength = fort.walls;
      fort.score += fort.strength + static_cast<std::int64_t>(8 * fort.rate);
      if (++fort.queued == 9) fort.queued = 0;
    });
    tick.system("march", [&] { march(fort, is_due); });
    tick.system("news", [&] { report(fort, is_due); });
  }

  static void advance(Fort& fort, std::uint64_t ticks) {
    const std::uint64_t before = ticks_run;
    for (std::uint64_t i = 0; i < ticks; ++i) {
      reprise::Tick one(i);
      tick(fort, one);
    }
    ticks_run = before;  // It stands for a closed form.
    if (has("advance-drifts")) ++fort.score;
    if (has("advance-crashes")) std::abort();
  }

  void frame(Fort& fort, double between) {
    ++frames_run;
    const std::int64_t gap = fort.day - std::exchange(last_frame_, fort.day);
    if (has("long-gap") && gap == 365 && fort.day > fault_tick) ++fort.medals;
    if (has("late-frame") && between > 0.98) ++fort.medals;
  }

  static void set_workers(Fort&, unsigned) {}

  void visit(const Fort& fort, reprise::Visitor& state) const {
    if (has("mended-by-visit")) fort.strength = -1;
    state.field("day", fort.day);
    state.field("walls", fort.walls);
    state.field("score", fort.score);
    state.field("marches", fort.marches);
    state.field("queued", fort.queued);
    state.field("banner", fort.banner);
    state.field("medals", fort.medals);
    state.field("flash", fort.flash);
    state.field("news", fort.news);
    state.field("ballast", ballast_);
    if (has("new-field")) state.field("towers", 1);
  }

  static reprise::Violation check(const Fort& fort) {
    if (has("mended-by-check")) fort.strength = -1;
    return fort.flash < 0 ? reprise::Violation("the flash is negative") : std::nullopt;
  }

  static void series(const Fort& fort, reprise::Series& out) {
    if (has("series-writes") && fort.day == fault_tick) fort.strength = 0;
    out.add("score", static_cast<double>(fort.score));
  }

  static std::string save(Fort& fort) {
    std::ostringstream text;
    if (!has("comma")) text.imbue(std::locale::classic());
    text << fort.rate << ' ';
    text.imbue(std::locale::classic());
    text << fort.day << ' ' << fort.walls << ' ' << fort.score << ' ' << fort.marches << ' '
         << fort.queued << ' ' << fort.banner << ' ' << fort.medals << ' ' << fort.stun << ' '
         << std::bit_cast<std::uint64_t>(fort.flash) << ' ' << fort.strength;
    for (const std::int64_t item : fort.news) text << ' ' << item;
    if (has("save-drains") || (has("second-game-drains") && follows_another_game)) fort.queued = 0;
    return text.str();
  }

  // With "comma" it reads in the process's locale too, so one process alone never goes wrong.
  static Fort load(std::string_view bytes) {
    std::istringstream text{std::string(bytes)};
    Fort fort;
    std::string word;
    text >> word;
    std::istringstream rate(word);
    if (!has("comma")) rate.imbue(std::locale::classic());
    rate >> fort.rate;
    text.imbue(std::locale::classic());
    std::uint64_t flash = 0;
    text >> fort.day >> fort.walls >> fort.score >> fort.marches >> fort.queued >> fort.banner >>
        fort.medals >> fort.stun >> flash >> fort.strength;
    fort.flash = std::bit_cast<double>(flash);
    for (std::int64_t item = 0; text >> item;) fort.news.push_back(item);
    if (has("unsaved-stun")) fort.stun = 0;
    if (has("unsaved-banner")) fort.banner = 0;
    if (has("unsaved-medals")) fort.medals = 0;
    return fort;
  }

  static std::optional<Order> bot(const Fort&, reprise::Rng& rng) {
    return rng.chance(0.02) ? std::optional(Order{1 + rng.below(5)}) : std::nullopt;
  }

 private:
  static void march(Fort& fort, bool is_due) {
    fort.medals += scratch_on_the_stack(!is_due || !stack_is_planted) & 0xff;
    if (fort.day % 4000 == fault_tick) fort.stun = 2;
    fort.stun > 0 ? --fort.stun : ++fort.marches;
    if (fort.day == 900) ++fort.medals;
    ++days_in_this_process;
    if (has("global") && is_due) fort.medals += days_in_this_process;
  }

  static void report(Fort& fort, bool is_due) {
    fort.news.assign(is_due ? 1 : 0, has("other-news") ? 2 : 1);
    fort.flash = 0;
    if (is_due && has("brief-noise")) fort.flash = std::random_device{}();
    if (is_due && has("brief-nan")) fort.flash = std::nan("");
    if (is_due && has("brief-violation")) fort.flash = -1;
    if (has("late-change") && fort.day >= 900) ++fort.score;
    if (has("every-other") && fort.day % 2 == 1) fort.flash = 1;
  }

  // Asked in advance, since the asking would write over the stack.
  static inline const bool stack_is_planted = has("stack");
  static inline const bool input_stack_is_planted = has("input-stack");

  Rules rules_;
  std::vector<std::uint64_t> ballast_;  // Makes the state large, and its save no larger.
  std::int64_t last_frame_ = 0;
};

// A rollback game with a cache in its simulation object, and a state that is saved by description.
struct Duel {
  std::int64_t level = 0;
  std::int64_t damage = 0;
};
BOOST_DESCRIBE_STRUCT(Duel, (), (level, damage))

struct DuelSim {
  static constexpr std::string_view name = "duel";
  static constexpr unsigned rollback_ticks = 4;
  using State = Duel;
  using Input = Order;

  std::optional<std::int64_t> power;

  static Duel create(std::uint64_t) { return {}; }
  // Only an input makes the cache change, so the right inputs played twice would show nothing.
  void apply(Duel& duel, const Order& order) {
    duel.level += order.stones;
    power.reset();
  }
  void tick(Duel& duel) {
    if (!power) power = duel.level * duel.level;
    duel.damage += *power;
  }
  void heal(Duel&) {
    if (!has("stale-cache")) power.reset();
  }
};

}  // namespace planted

int main(int argc, char** argv) {
  const int status = reprise::main<planted::FortSim, planted::DuelSim>(argc, argv);
  if (const char* path = std::getenv("COUNTS")) {
    std::FILE* file = std::fopen(path, "a");
    std::fprintf(file, "%llu %llu\n", static_cast<unsigned long long>(planted::ticks_run),
                 static_cast<unsigned long long>(planted::frames_run));
    std::fclose(file);
  }
  return status;
}
