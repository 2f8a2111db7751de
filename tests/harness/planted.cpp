// A small simulation with a clean and a faulty form of each thing that it does. The environment
// variable PLANT picks one fault, so one log and one golden serve both twins.
#include <reprise/harness.hpp>
#include <reprise/json/parse.hpp>

#include <cfenv>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <map>
#include <mutex>
#include <random>
#include <thread>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace planted {

// Between two checkpoints, and after the first window in which every tick is hashed.
constexpr std::uint64_t fault_tick = 43;

bool has(std::string_view fault) {
  static const char* const chosen = std::getenv("PLANT");
  return chosen != nullptr && fault == chosen;
}

struct Town {
  reprise::Rng rng;
  std::uint64_t day = 0;
  std::vector<double> wells;
  double position = 0;
  std::uint64_t last_id = 0;
  std::uint64_t taxes = 0;
  double price = 1;
  double total = 0;
  std::uint64_t noise = 0;
  std::uint32_t keys = 0;
  std::uint64_t weather = 0;
  std::uint64_t events = 0;
  reprise::Derived<double> price_level;
};
BOOST_DESCRIBE_STRUCT(Town, (),
                      (rng, day, wells, position, last_id, taxes, price, total, noise, keys,
                       weather, events, price_level))

struct Turn {
  std::uint32_t key;
};
BOOST_DESCRIBE_STRUCT(Turn, (), (key))

struct Settings {
  double wage = 1;
};
BOOST_DESCRIBE_STRUCT(Settings, (), (wage))

double share(int index) { return 1.0 / (3 + index * index * index); }

double sum_over_objects() {
  std::vector<std::unique_ptr<double>> objects;
  std::map<const double*, double> by_address;
  for (int i = 0; i < 32; ++i) {
    objects.push_back(std::make_unique<double>(share(i)));
    by_address[objects.back().get()] = share(i);
  }
  double sum = 0;
  if (has("address-order")) {
    for (const auto& [object, value] : by_address) sum = sum * 0.5 + value;
  } else {
    for (const auto& object : objects) sum = sum * 0.5 + *object;
  }
  return sum;
}

double sum_on_threads() {
  std::array<double, 3> parts{};
  std::vector<double> finished;
  std::mutex mutex;
  std::vector<std::thread> threads;
  threads.reserve(parts.size());
  for (int i = 0; i < 3; ++i) {
    threads.emplace_back([&, i] {
      // On one core threads finish in order, so the plant has to force another.
      if (has("thread-order")) {
        std::this_thread::sleep_for(std::chrono::microseconds(std::random_device{}() % 3000));
      }
      const std::lock_guard lock(mutex);
      finished.push_back(parts.at(i) = share(i));
    });
  }
  for (std::thread& thread : threads) thread.join();
  double sum = 0;
  for (int i = 0; i < 3; ++i) sum = sum * 0.3 + (has("thread-order") ? finished[i] : parts.at(i));
  return sum;
}

std::uint64_t waves() {
  std::uint64_t bits = 0;
  for (int i = 0; i < 20'000; ++i) {
    const double x = i * 0.001;
    bits += std::bit_cast<std::uint64_t>(has("libm") ? std::sin(x) : x - x * x * x / 6);
  }
  return bits;
}

std::uint64_t scratch_word() {
  void* (*volatile allocate)(std::size_t) = std::malloc;
  auto* block = static_cast<std::uint64_t*>(allocate(200));
  if (!has("uninitialised")) block[9] = 0;
  const std::uint64_t word = block[9];
  std::free(block);
  return word;
}

std::uint64_t outside_world() {
  if (has("clock")) return std::chrono::steady_clock::now().time_since_epoch().count();
  if (has("seconds")) return std::time(nullptr);
  return has("rand") ? std::rand() : 0;
}

void call_a_library() {
  if (has("rounding")) std::fesetround(FE_TOWARDZERO);
#ifdef __SSE__
  if (has("flush")) _mm_setcsr(_mm_getcsr() | 0x8040);
#endif
  if (has("crash")) std::raise(SIGSEGV);
  if (has("throw")) throw std::runtime_error("<b>out of luck</b>");
  if (has("exit")) std::exit(0);
  if (has("print")) std::puts("chatter");
  while (has("hang")) std::this_thread::sleep_for(std::chrono::seconds(1));
}

struct TownSim {
  static constexpr std::string_view name = "town";
  using State = Town;
  using Input = Turn;
  using Config = Settings;

  Settings settings;
  reprise::Rng sparkles{99};

  explicit TownSim(const Settings& given) : settings(given) {}

  static Town create(std::uint64_t seed) {
    Town town;
    town.rng = reprise::Rng{seed};
    town.wells.assign(8, 1.0);
    *town.price_level = 1;
    return town;
  }

  static reprise::Refusal apply(Town& town, const Turn& turn) {
    if (has("refusal") && turn.key == 5) return "key 5 is worn out";
    if (turn.key == 7777) town.keys |= 1;
    if (turn.key == 8888 && town.keys == 1) town.keys |= 2;
    return std::nullopt;
  }

  void tick(Town& town, reprise::Tick& tick) const {
    town.day = tick.number();
    const bool is_due = town.day >= fault_tick;
    const auto weather = [&] { tick.system("weather", [&] { town.weather += town.rng.next(); }); };
    const bool is_swapped = has("swapped-systems") && is_due;
    if (!is_swapped) weather();
    tick.system("events", [&] { events(town, is_due); });
    if (is_swapped) weather();
    tick.system("market", [&] {
      town.price = town.price * 0.999 + *town.price_level / 3 * settings.wage;
      *town.price_level = 1 / town.price;
      ++town.taxes;
      if (has("two-keys") && town.keys == 3) town.price = std::nan("");
    });
    if (town.day == fault_tick) tick.system("rare", [&] { rare(town); });
    // Last, since threads that end leave the heap in an order of their own.
    if (is_due && town.day < fault_tick + 6) {
      tick.system("threads", [&] { town.total += sum_on_threads(); });
    }
    if (town.day == fault_tick + 1) town.position = 0;
  }

  static void events(Town& town, bool is_due) {
    const bool is_moved = has("moved-draw") && is_due;
    if (is_moved) town.events += town.rng.below(6);  // line: early roll
    for (double& well : town.wells) well = well / 2 + town.rng.unit();
    if (has("added-draw") && is_due) town.rng.unit();                          // line: extra draw
    if (!has("removed-draw") || !is_due) town.events += town.rng.chance(0.5);  // line: coin
    if (!is_moved) town.events += town.rng.below(6);
  }

  static void rare(Town& town) {
    static std::uint64_t ids_ever = 0;
    town.last_id = has("static") ? ++ids_ever : town.last_id + 1;
    town.total += sum_over_objects() + (has("locale") ? std::atof("1.5") : 1.5);
    town.noise = waves() + scratch_word() + outside_world();
    if (has("nan")) town.wells[3] = std::nan("");
    if (has("flipped-bit")) town.wells[5] = std::nextafter(town.wells[5], 9);
    if (has("flipped-bit")) town.total = std::nextafter(town.total, 9);
    if (has("heals")) town.position = 1;
    if (has("invariant")) town.keys = 9;
    call_a_library();
  }

  void frame(Town& town, double between) {
    if (town.day < fault_tick) return;
    (has("frame-draws") ? town.rng : sparkles).unit();  // line: sparkle
    const double shown = town.position + between;
    if (has("frame-writes")) town.position = shown;
  }

  static std::string save(const Town& town) {
    reprise::Json json = reprise::to_json(town);
    if (has("unsaved")) json.take("taxes");
    if (has("digits")) json.set("price", std::round(town.price * 1e6) / 1e6);
    return to_text(json);
  }

  static Town load(std::string_view bytes) {
    return reprise::from_json<Town>(reprise::parse_json(bytes, "town"),
                                    reprise::Missing::keeps_its_default);
  }

  static void heal(Town& town) { *town.price_level = has("cache") ? 1 : 1 / town.price; }

  static reprise::Violation check(const Town& town) {
    return town.keys > 3 ? reprise::Violation("keys: there are only two") : std::nullopt;
  }

  static std::optional<Turn> bot(const Town&, reprise::Rng& rng) {
    return rng.chance(0.1) ? std::optional(Turn{rng.below(10U)}) : std::nullopt;
  }

  static void series(const Town& town, reprise::Series& out) {
    out.add("price", town.price);
    out.add("=cmd|'<script>alert(1)</script>', \"x\"", town.wells[0]);
  }
};

}  // namespace planted

int main(int argc, char** argv) { return reprise::main<planted::TownSim>(argc, argv); }
