#include <reprise/checks/disturb.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/rng.hpp>
#include <reprise/base/text.hpp>
#include <reprise/checks/names.hpp>
#include <reprise/state/hash.hpp>

#include <algorithm>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <locale>
#include <vector>

namespace reprise {
namespace {

constexpr const char* libm_canary_variable = "REPRISE_LIBM_CANARY";
constexpr int heap_fill_byte = 0x5a;

// glibc's own format for an LC_NUMERIC with a decimal comma, since few machines have one.
std::string comma_locale_file() {
  const auto word = [](std::uint32_t value) {
    const auto bytes = std::bit_cast<std::array<char, 4>>(value);
    return std::string(bytes.begin(), bytes.end());
  };
  constexpr std::uint32_t magic = 0x20031114;
  std::string file = word(magic) + word(6);
  for (const std::uint32_t offset : {32U, 34U, 35U, 36U, 40U, 44U}) file += word(offset);
  file += std::string(",\0\0\0", 4) + word(',') + word(0);
  return file + "ANSI_X3.4-1968" + '\0';
}

// glibc's two paths differ in under one call in a thousand.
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

// Leaves holes of many sizes, to be handed out in a shuffled order. Random addresses alone keep the
// order of allocations as it was.
bool shuffle_heap() {
  // The half that is kept must outlive the run, and stay where a leak checker finds it.
  static std::vector<void*>& blocks = *new std::vector<void*>;
  for (std::size_t size = 8; size <= 8192; size += size < 1024 ? 16 : 256) {
    const int count = size < 256 ? 256 : 16;
    for (int i = 0; i < count; ++i) blocks.push_back(std::malloc(size));
  }
  Rng rng{0x68656170};
  for (std::size_t i = blocks.size(); i > 1; --i) std::swap(blocks[i - 1], blocks[rng.below(i)]);
  for (const std::size_t kept = blocks.size() / 2; blocks.size() > kept; blocks.pop_back()) {
    std::free(blocks.back());
  }
  std::array<void*, 16> canaries{};
  for (void*& canary : canaries) canary = std::malloc(40);
  const bool is_shuffled = !std::is_sorted(canaries.begin(), canaries.end(), std::less{}) &&
                           !std::is_sorted(canaries.begin(), canaries.end(), std::greater{});
  for (void* canary : canaries) std::free(canary);
  return is_shuffled;
}

bool is_heap_filled() {
  void* (*volatile allocate)(std::size_t) = std::malloc;  // So that the read is not optimised out.
  auto* block = static_cast<unsigned char*>(allocate(64));
  const bool is_filled = std::count(block, block + 64, heap_fill_byte) == 64;
  std::free(block);
  return is_filled;
}

// As a user interface library would, on a machine set to such a locale.
bool adopt_comma_locale() {
  struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  std::locale::global(std::locale(std::locale::classic(), new Comma));
  std::setlocale(LC_NUMERIC, "");
  return *std::localeconv()->decimal_point == ',';
}

}  // namespace

Disturber::Disturber() { locales_.write("comma/LC_NUMERIC", comma_locale_file()); }

Environment Disturber::environment_for(std::span<const std::string> kinds,
                                       bool zero_the_heap) const {
  const auto has = [&](std::string_view kind) {
    return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
  };
  Environment environment;
  std::vector<std::string> tunables;
  if (const char* own = std::getenv("GLIBC_TUNABLES")) tunables.emplace_back(own);
  if (zero_the_heap || has(check_name::heap_fill)) {
    // glibc fills with the complement, and not at all what comes from its thread cache.
    const int fill = has(check_name::heap_fill) ? heap_fill_byte : 0;
    tunables.push_back(
        formatted("glibc.malloc.perturb={}:glibc.malloc.tcache_count=0", 255 - fill));
  }
  if (has(check_name::libm)) {
    static const std::string fingerprint = libm_fingerprint();
    // The names with _Usable are for glibc before 2.33. Each version ignores the other's.
    tunables.emplace_back(
        "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4,-AVX2_Usable,-FMA_Usable,-FMA4_Usable");
    environment[libm_canary_variable] = fingerprint;
  }
  if (!tunables.empty()) environment["GLIBC_TUNABLES"] = joined(tunables, ":");
  if (has(check_name::locale)) {
    // LOCPATH hides the system's locales, and naming a missing one aborts a correct program.
    for (const char* other :
         {"LANG", "LC_CTYPE", "LC_TIME", "LC_COLLATE", "LC_MONETARY", "LC_MESSAGES", "LC_PAPER",
          "LC_NAME", "LC_ADDRESS", "LC_TELEPHONE", "LC_MEASUREMENT", "LC_IDENTIFICATION"}) {
      environment[other] = "C";
    }
    environment["LC_ALL"] = "";
    environment["LC_NUMERIC"] = "comma";
    environment["LOCPATH"] = locales_.path().string();
    environment["TZ"] = "FAR-13:45";
  }
  return environment;
}

bool disturb(std::string_view kind) {
  if (kind == check_name::heap_layout) return shuffle_heap();
  if (kind == check_name::heap_fill) return is_heap_filled();
  if (kind == check_name::locale) return adopt_comma_locale();
  if (kind != check_name::libm) {
    throw Error(formatted("unknown disturbance {}; {}", in_quotes(kind),
                          suggestion(kind, check_name::disturbances)));
  }
  const char* usual = std::getenv(libm_canary_variable);
  return usual != nullptr && libm_fingerprint() != usual;
}

std::string_view describe_disturbance(std::string_view kind) {
  if (kind == check_name::heap_layout)
    return "with the heap laid out differently (other addresses)";
  if (kind == check_name::heap_fill) return "with uninitialised heap memory filled differently";
  if (kind == check_name::libm) return "with libm's FMA paths off";
  return "with a decimal comma and another time zone";
}

std::string_view why_undisturbed(std::string_view kind) {
  if (kind == check_name::heap_layout) return "this allocator did not change its order";
  if (kind == check_name::heap_fill) return "this allocator cannot be made to fill new memory";
  if (kind == check_name::libm) return "libm has only one path on this machine";
  return "this C library did not load a locale with a decimal comma";
}

}  // namespace reprise
