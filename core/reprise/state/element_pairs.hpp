// Internal: pairs off the elements of two lists for a report, so that one which came or went does
// not make all that follow it differ.
#pragma once

#include <reprise/base/function_ref.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

struct ElementPair {
  std::string_view a;  ///< As JSON; empty for a side that lacks it.
  std::string_view b;
  std::string label;  ///< "id 412", "3", or "3 in a, 2 in b".
  std::optional<std::pair<std::size_t, std::size_t>> moved{};  ///< If it is out of order.
};

/// Takes two lists as JSON, and gives the pairs that differ. It gives none where the elements are
/// best compared by position.
std::vector<ElementPair> pair_elements(std::string_view a, std::string_view b,
                                       FunctionRef<bool(const std::string& member)> is_key);

}  // namespace reprise
