// Faults that show only between two builds, or only for some seeds. The config picks one, which
// strikes once, in its own system. Each has a mended twin.
#include <reprise/harness.hpp>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <map>
#include <numeric>
#include <random>
#include <thread>
#include <unordered_map>

namespace {

struct Market {
  reprise::Rng rng;
  std::int64_t stock = 0;
  std::int64_t spread = 0;
  std::vector<std::int32_t> queue;
  std::vector<std::int32_t> dice;
  std::vector<double> prices = std::vector<double>(16, 1.0);
  float dust = 0;
  std::int32_t coins = 0;
  std::uint64_t serial = 0;
  std::int32_t initial = 0;
};
BOOST_DESCRIBE_STRUCT(Market, (),
                      (rng, stock, spread, queue, dice, prices, dust, coins, serial, initial))

struct Order {
  std::uint32_t amount = 0;
};
BOOST_DESCRIBE_STRUCT(Order, (), (amount))

struct Plant {
  std::string fault;
  bool mended = false;
};
BOOST_DESCRIBE_STRUCT(Plant, (), (fault, mended))

constexpr std::uint64_t fault_tick = 41;
constexpr std::uint32_t unlucky_amount = 13;

std::int64_t minus(std::int64_t a, std::int64_t b) { return a - b; }

void argument_order(Market& market, bool mended) {
  if (mended) {
    const int bid = market.rng.below(1000);
    market.spread = minus(bid, market.rng.below(1000));
  } else {
    market.spread = minus(market.rng.below(1000), market.rng.below(1000));  // two draws
  }
}

template <class Map>
void queue_in_map_order(Market& market) {
  Map traders;
  for (std::int32_t i = 0; i < 50; ++i) traders[i * 37] = i;
  for (const auto& trader : traders) market.queue.push_back(trader.second);
}

void hash_map(Market& market, bool mended) {
  if (mended) return queue_in_map_order<std::map<std::int32_t, std::int32_t>>(market);
  queue_in_map_order<std::unordered_map<std::int32_t, std::int32_t>>(market);
}

void sort_ties(Market& market, bool mended) {
  market.queue.resize(100);
  std::iota(market.queue.begin(), market.queue.end(), 0);
  const auto by_rank = [](std::int32_t a, std::int32_t b) { return a % 3 < b % 3; };
  if (mended) return std::stable_sort(market.queue.begin(), market.queue.end(), by_rank);
  std::sort(market.queue.begin(), market.queue.end(), by_rank);
}

struct Engine {
  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }
  result_type operator()() { return rng.next(); }  // the engine's draw
  reprise::Rng& rng;
};

void distribution(Market& market, bool mended) {
  Engine engine{market.rng};
  std::uniform_int_distribution<std::int32_t> die(1, 5);
  for (int i = 0; i < 20; ++i)
    market.dice.push_back(mended ? 1 + market.rng.below(5) : die(engine));
}

void fused(Market& market, bool mended) {
  for (double& price : market.prices) {
    const double demand = market.rng.unit();
    const volatile double rounded = demand * 1.1;
    price = mended ? rounded + price : demand * 1.3 + price;
  }
}

void excess_precision(Market& market, bool mended) {
  const float grain = static_cast<float>(market.rng.below(1 << 20)) / (1 << 20);
  if (mended) {
    const volatile float heap = grain + 4096.0F;
    market.dust = heap - 4096.0F;
  } else {
    market.dust = (grain + 4096.0F) - 4096.0F;
  }
}

void wild_cast(Market& market, bool mended) {
  const double fortune = 1e12 * (1 + market.rng.unit());
  market.coins = static_cast<std::int32_t>(mended ? std::min(fortune, 2e9) : fortune);
}

void long_width(Market& market, bool mended) {
  const std::uint64_t bits = market.rng.next();
  market.serial = mended ? bits : static_cast<unsigned long>(bits);
}

void char_sign(Market& market, bool mended) {
  const int code = 128 + market.rng.below(100);
  // NOLINTNEXTLINE(bugprone-signed-char-misuse): it is the fault.
  market.initial = mended ? code : static_cast<char>(code);
}

// Lets one program stand for many builds, so that most tests need no compiler.
int from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value[0] - '0' : 0;
}

void environment(Market& market, bool mended) {
  if (from_environment("PLANTED_CRASH") != 0) std::abort();
  market.coins = mended ? 0 : from_environment("PLANTED_COINS");
}

using Fault = void (*)(Market&, bool mended);

Fault fault_named(std::string_view name) {
  const std::map<std::string_view, Fault> faults{
      {"argument-order", argument_order},
      {"hash-map", hash_map},
      {"sort-ties", sort_ties},
      {"distribution", distribution},
      {"fused", fused},
      {"excess-precision", excess_precision},
      {"wild-cast", wild_cast},
      {"long-width", long_width},
      {"char-sign", char_sign},
      {"environment", environment},
  };
  return faults.contains(name) ? faults.at(name) : nullptr;
}

class PlantedSim {
 public:
  static constexpr std::string_view name = "planted";
  using State = Market;
  using Input = Order;
  using Config = Plant;

  explicit PlantedSim(Plant plant) : plant_(std::move(plant)) {}

  Market create(std::uint64_t seed, const Plant&) { return {reprise::Rng{seed}}; }

  void apply(Market& market, const Order& order) {
    market.stock += order.amount;
    if (order.amount != unlucky_amount) return;
    if (plant_.fault == "crash") std::abort();
    if (plant_.fault == "hang") std::this_thread::sleep_for(std::chrono::hours(1));
    if (plant_.fault == "debt") market.stock = INT32_MIN;
  }

  void tick(Market& market, reprise::Tick& tick) {
    tick.system("supply", [&] { market.stock += market.rng.below(10); });
    if (tick.number() == fault_tick && fault_ != nullptr) {
      tick.system(plant_.fault, [&] { fault_(market, plant_.mended); });
    }
    tick.system("demand", [&] { market.stock += market.rng.below(3); });
  }

  std::optional<Order> bot(const Market& market, reprise::Rng& rng) {
    if (plant_.fault == "bot-crash" && market.stock > 100) std::abort();
    if (!rng.chance(0.2)) return std::nullopt;
    return Order{rng.below(40U)};
  }

  void heal(Market& market) { market.initial ^= from_environment("PLANTED_LOAD"); }

  reprise::Violation check(const Market& market) {
    if (market.stock < 0) return "stock is negative";
    return std::nullopt;
  }

 private:
  Plant plant_;
  Fault fault_ = fault_named(plant_.fault);
};

}  // namespace

int main(int argc, char** argv) { return reprise::main<PlantedSim>(argc, argv); }
