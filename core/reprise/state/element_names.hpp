#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace reprise {

/// What each element of a list stands for, such as the node that a stock is of. A container with a
/// public member `ElementNames element_names` is saved with those names, so that a later release
/// can tell if its order has changed. They are not hashed. Cheap to copy and to compare.
class ElementNames {
 public:
  /// For a list that goes by position alone.
  ElementNames() = default;
  explicit ElementNames(std::vector<std::string> names);

  bool empty() const { return digest_ == 0; }
  std::span<const std::string> list() const {
    return names_ ? std::span<const std::string>(*names_) : std::span<const std::string>();
  }

  friend bool operator==(const ElementNames& a, const ElementNames& b) {
    return a.digest_ == b.digest_;
  }

 private:
  std::shared_ptr<const std::vector<std::string>> names_;
  std::uint64_t digest_ = 0;
};

/// For each of a saved list's `count` elements, its index among the names that the game has now, or
/// `now.size()` if its name has gone. An element with no name keeps its place. Throws Error if two
/// elements would share one.
std::vector<std::size_t> places_among(std::span<const std::string> now, const ElementNames& saved,
                                      std::size_t count);

}  // namespace reprise
