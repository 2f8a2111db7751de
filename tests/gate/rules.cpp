#include <reprise/base/rng.hpp>

extern "C" std::uint64_t forage(reprise::Rng& rng) {
  [[maybe_unused]] static volatile int version = RULES_VERSION;  // Other bytes, and the same rules.
  return rng.below(10U);
}
