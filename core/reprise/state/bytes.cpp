#include <reprise/state/bytes.hpp>

#include <reprise/base/text.hpp>

namespace reprise {

std::string Adapter<Bytes>::to(const Bytes& bytes) { return to_hex(bytes.data); }

Bytes Adapter<Bytes>::from(const std::string& digits) {
  std::optional<std::string> bytes = from_hex(digits);
  if (!bytes) throw Error("expected pairs of hex digits");
  return {std::move(*bytes)};
}

}  // namespace reprise
