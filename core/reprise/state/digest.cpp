#include <reprise/base/error.hpp>
#include <reprise/base/rng.hpp>
#include <reprise/json/view.hpp>
#include <reprise/state/hash.hpp>
#include <reprise/state/xxh3.hpp>

#include <array>
#include <bit>
#include <charconv>

namespace reprise {
namespace {

enum class JsonTag : std::uint64_t {
  null = 1,
  boolean,
  real,
  natural,
  negative,
  text,
  list,
  object
};

Hash tagged(JsonTag tag, std::uint64_t bits) {
  return Hash{bits + mix_bits(static_cast<std::uint64_t>(tag))};
}

// An integer counts as the double that it equals, where there is one.
Hash digest_of_number(const Json& value) {
  const double real = value.to_double();
  if (const std::uint64_t* natural = value.if_unsigned()) {
    if (real >= 0x1p64 || static_cast<std::uint64_t>(real) != *natural) {
      return tagged(JsonTag::natural, *natural);
    }
  } else if (const std::int64_t* integer = value.if_signed()) {
    if (real >= 0x1p63 || static_cast<std::int64_t>(real) != *integer) {
      return tagged(*integer < 0 ? JsonTag::negative : JsonTag::natural,
                    static_cast<std::uint64_t>(*integer));
    }
  }
  return tagged(JsonTag::real, std::bit_cast<std::uint64_t>(real));
}

}  // namespace

std::string to_string(Hash hash) {
  std::array<char, 32> digits;
  digits.fill('0');
  const char* end = std::to_chars(&digits[16], digits.data() + digits.size(),
                                  static_cast<std::uint64_t>(hash), 16)
                        .ptr;
  return {end - 16, end};
}

Hash Adapter<Hash>::from(const std::string& digits) {
  std::uint64_t bits = 0;
  const char* end = digits.data() + digits.size();
  if (digits.size() != 16 || std::from_chars(digits.data(), end, bits, 16).ptr != end) {
    throw Error("expected a hash of 16 hex digits");
  }
  return Hash{bits};
}

Hash read_hash(JsonView digits) {
  const std::string& text = digits.string();
  try {
    return Adapter<Hash>::from(text);
  } catch (const Error& error) {
    digits.fail(error.what());
  }
}

detail::Xxh3 detail::fastest_xxh3() {
#ifdef REPRISE_HAS_AVX2_PATH
  if (__builtin_cpu_supports("avx2")) return xxh3_with_avx2;
#endif
  return xxh3_of_this_file();
}

Hash hash_bytes(std::string_view bytes) { return Hash{XXH3_64bits(bytes.data(), bytes.size())}; }

Hash chain(Hash running, Hash next) {
  const std::uint64_t spread = std::rotl(static_cast<std::uint64_t>(running), 23);
  return Hash{mix_bits(spread + 0x9e3779b97f4a7c15 + static_cast<std::uint64_t>(next))};
}

Hash digest(const Json& value) {
  if (value.is_number()) return digest_of_number(value);
  if (const Json::Array* array = value.if_array()) {
    Hash running = tagged(JsonTag::list, array->size());
    for (const Json& element : *array) {
      running = chain(running, element.is_number() ? digest_of_number(element) : digest(element));
    }
    return running;
  }
  if (const Json::Object* object = value.if_object()) {
    std::uint64_t sum = 0;
    for (const auto& [key, member] : *object) sum += share_of_state_hash(key, digest(member));
    return tagged(JsonTag::object, sum);
  }
  if (const std::string* text = value.if_string()) {
    return tagged(JsonTag::text, static_cast<std::uint64_t>(hash_bytes(*text)));
  }
  if (const bool* flag = value.if_bool()) return tagged(JsonTag::boolean, *flag ? 1 : 0);
  return tagged(JsonTag::null, 0);
}

std::uint64_t share_of_state_hash(std::string_view path, Hash field) {
  return share_of_state_hash(hash_bytes(path), field);
}

std::uint64_t share_of_state_hash(Hash path, Hash field) {
  return static_cast<std::uint64_t>(chain(path, field));
}

}  // namespace reprise
