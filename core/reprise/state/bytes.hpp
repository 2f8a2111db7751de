#pragma once

#include <reprise/base/error.hpp>
#include <reprise/state/describe.hpp>

#include <string>

namespace reprise {

/// Opaque bytes, such as a game's own commands. Written as hex digits.
struct Bytes {
  std::string data;

  friend bool operator==(const Bytes&, const Bytes&) = default;
};

template <>
struct Adapter<Bytes> {
  static std::string to(const Bytes& bytes);
  static Bytes from(const std::string& digits);
};

}  // namespace reprise
