// `libm`: the result is the same when each inexact result of libm is rounded the other way, as
// another library may do. glibc also takes the paths that it would on a processor with no fused
// multiply-add, which is all that can be done where no library can be preloaded.
#include <preload/switches.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/run/preload.hpp>
#include <reprise/state/hash.hpp>

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

namespace reprise {
namespace {

// Carries the parent's fingerprint, so that the child can tell whether its own libm differs.
constexpr const char* libm_canary_variable = "REPRISE_LIBM_CANARY";

// A hash of many results, since glibc's two paths differ in under one call in a thousand.
std::string libm_fingerprint() {
  Hash running{};
  for (int i = 1; i <= 3000; ++i) {
    volatile double x = i * 0.0137;
    for (const double y : {std::sin(x), std::exp(x), std::pow(x, 1.37)}) {
      running = chain(running, Hash{std::bit_cast<std::uint64_t>(y)});
    }
  }
  return to_string(running);
}

class LibmCheck final : public DisturbanceCheck {
 public:
  std::string_view name() const override { return "libm"; }
  std::string_view description() const override { return "with libm's last bits changed"; }
  std::string_view why_ineffective() const override {
    static const std::string reason =
        "libm has only one path on this machine, and " + std::string(why_not_preloaded());
    return reason;
  }

  std::string weakness() const override {
    return can_preload() ? ""
                         : "only FMA was turned off, since " + std::string(why_not_preloaded());
  }

  void prepare(ChildSetup& setup) const override {
    static const std::string fingerprint = libm_fingerprint();
    // The names with _Usable are for glibc before 2.33. Each version ignores the other's.
    setup.glibc_tunables.emplace_back(
        "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4,-AVX2_Usable,-FMA_Usable,-FMA4_Usable");
    setup.variables[libm_canary_variable] = fingerprint;
    switch_on(setup, preload::nudge_libm_variable);
  }

  bool apply() const override {
    const char* usual = std::getenv(libm_canary_variable);
    return usual != nullptr && libm_fingerprint() != usual;
  }

  FailureMeaning meaning() const override { return {.may_be_math_library = true}; }
};

}  // namespace

const Check& libm_check() {
  static const LibmCheck check;
  return check;
}

}  // namespace reprise
