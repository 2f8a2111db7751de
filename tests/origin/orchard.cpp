// A small game whose steps do what is awkward for a stepper. The config's `habit` chooses one, and
// the environment variable RIPER makes the line after each marker give another value.
#include <reprise/harness.hpp>

#include <dlfcn.h>

#include <cstdlib>
#include <stdexcept>
#include <thread>

namespace orchard {

struct Rules {
  std::string habit;
};
BOOST_DESCRIBE_STRUCT(Rules, (), (habit))

struct Orchard {
  std::int64_t day = 0;
  std::int64_t fruit = 1000;
  std::vector<std::int32_t> crates;
};
BOOST_DESCRIBE_STRUCT(Orchard, (), (day, fruit, crates))

const bool is_riper = std::getenv("RIPER") != nullptr;

[[gnu::noinline]] std::int64_t ripened(std::int64_t fruit) {
  // marker: ripened
  return fruit + fruit / (7 - static_cast<std::int64_t>(is_riper));
}

[[gnu::noinline]] void report_frost(std::int64_t day) {
  if (day % 2 == 1) throw std::runtime_error("frost");
}

using Pruner = int (*)(int);

// From the library that PRUNER names.
Pruner find_pruner() {
  return reinterpret_cast<Pruner>(dlsym(dlopen(std::getenv("PRUNER"), RTLD_NOW), "pruned"));
}

struct OrchardSim {
  static constexpr std::string_view name = "orchard";
  using State = Orchard;
  using Config = Rules;

  explicit OrchardSim(Rules given) : rules(std::move(given)) {}

  static constexpr unsigned workers = 2;
  void set_workers(Orchard&, unsigned count) { pickers = count; }

  static Orchard create(std::uint64_t) { return {}; }

  void tick(Orchard& orchard) {
    // marker: sown
    if (orchard.day == 2) seeds[1] = static_cast<std::int16_t>(255 + orchard.day + is_riper);
    if (++orchard.day != 5) return;
    if (rules.habit == "thread") {
      std::thread([&] { orchard.fruit = ripened(orchard.fruit); }).join();
    } else if (rules.habit == "throws") {
      try {
        report_frost(orchard.day);
      } catch (const std::runtime_error&) {
        orchard.fruit = ripened(orchard.fruit);
      }
    } else if (rules.habit == "grows") {
      orchard.crates.resize(static_cast<std::size_t>(ripened(orchard.fruit)));
    } else if (rules.habit == "address") {
      // marker: address
      orchard.fruit = static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(&orchard) / 16);
    } else if (rules.habit == "sows") {
      orchard.fruit += seeds[1];
    } else if (rules.habit == "shares") {
      // marker: shared
      orchard.fruit += orchard.fruit / pickers * pickers;
    } else if (rules.habit == "prunes") {
      orchard.fruit = prune(static_cast<int>(orchard.fruit));
    } else if (rules.habit == "forks") {
      orchard.fruit = ripened(orchard.fruit + std::system("true"));
    }
  }

  void frame(Orchard& orchard, double) const {
    // marker: frame
    if (rules.habit == "frame" && orchard.day == 3) orchard.fruit += orchard.day;
  }

  Rules rules;
  std::vector<std::int16_t> seeds = std::vector<std::int16_t>(2);
  unsigned pickers = workers;
  Pruner prune = find_pruner();
};

}  // namespace orchard

int main(int argc, char** argv) { return reprise::main<orchard::OrchardSim>(argc, argv); }
