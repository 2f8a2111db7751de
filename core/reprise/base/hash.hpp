// The 64-bit hash that every file and report uses. It finds differences, and is no defence against
// someone who sets out to forge one.
#pragma once

#include <reprise/base/content.hpp>
#include <reprise/base/rng.hpp>

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace reprise {

enum class Hash : std::uint64_t {};

/// Sixteen hex digits, as in every file and report.
std::string to_string(Hash hash);
/// The inverse. Throws Error for anything else.
Hash parse_hash(std::string_view digits);

Hash hash_bytes(std::string_view bytes);
/// What hash_bytes would give for the whole of it.
Hash hash_content(Content content);

/// Folds `next` into a running hash. Order matters.
constexpr Hash chain(Hash running, Hash next) {
  const std::uint64_t spread = std::rotl(static_cast<std::uint64_t>(running), 23);
  return Hash{mix_bits(spread + 0x9e3779b97f4a7c15 + static_cast<std::uint64_t>(next))};
}

/// One named value's part in a hash that is the sum of such parts, and so ignores their order.
constexpr std::uint64_t share_of_sum(Hash name, Hash value) {
  return static_cast<std::uint64_t>(chain(name, value));
}

}  // namespace reprise
