#include <reprise/base/hash.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/xxh3.hpp>

#include <array>
#include <charconv>

namespace reprise {

std::string to_string(Hash hash) {
  std::array<char, 32> digits;
  digits.fill('0');
  const char* end = std::to_chars(&digits[16], digits.data() + digits.size(),
                                  static_cast<std::uint64_t>(hash), 16)
                        .ptr;
  return {end - 16, end};
}

Hash parse_hash(std::string_view digits) {
  std::uint64_t bits = 0;
  const char* end = digits.data() + digits.size();
  if (digits.size() != 16 || std::from_chars(digits.data(), end, bits, 16).ptr != end) {
    throw Error("expected a hash of 16 hex digits");
  }
  return Hash{bits};
}

detail::Xxh3 detail::fastest_xxh3() {
#ifdef REPRISE_HAS_AVX2_PATH
  if (__builtin_cpu_supports("avx2")) return xxh3_with_avx2;
#endif
  return xxh3_of_this_file();
}

Hash hash_bytes(std::string_view bytes) { return Hash{XXH3_64bits(bytes.data(), bytes.size())}; }

Hash hash_content(Content content) {
  const detail::Xxh3 xxh3 = detail::fastest_xxh3();
  XXH3_state_t stream;
  XXH3_64bits_reset(&stream);
  content.write_to([&](std::string_view part) { xxh3.update(&stream, part.data(), part.size()); });
  return Hash{XXH3_64bits_digest(&stream)};
}

}  // namespace reprise
