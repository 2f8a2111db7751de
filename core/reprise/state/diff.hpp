#pragma once

#include <reprise/base/function_ref.hpp>
#include <reprise/state/json.hpp>
#include <reprise/state/to_json.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

/// Two values at one path. A null pointer is a value that only the other side has.
using DifferenceVisitor = FunctionRef<void(const std::string& path, const Json* a, const Json* b)>;

/// Walks two states together and gives each place where they differ, to the bit.
void each_difference(const Json& a, const Json& b, DifferenceVisitor visit);

/// Gives each number and string in a state, with its path.
void each_leaf(const Json& state, FunctionRef<void(const std::string& path, const Json&)> visit);

/// `units[3].hp` becomes `units[].hp`, as in FieldHashes.
std::string without_indices(std::string_view path);

/// Whether `path` is `field` or lies inside it.
bool is_within(std::string_view path, std::string_view field);

struct FieldDifference {
  std::string path;
  std::string a;  ///< As text; "(absent)" where the side has no such field.
  std::string b;
  std::optional<std::uint64_t> ulps;
};
BOOST_DESCRIBE_STRUCT(FieldDifference, (), (path, a, b, ulps))

enum class Precision { of_double, of_float };

/// `float_paths` are those of Hasher::float_paths.
Precision precision_at(std::string_view path, std::span<const std::string> float_paths);

FieldDifference describe_difference(const std::string& path, const Json* a, const Json* b,
                                    Precision precision);

std::vector<FieldDifference> diff_states(StateView a, StateView b);

/// Every field in which two values differ.
template <class T>
std::vector<FieldDifference> diff(const T& a, const T& b) {
  return diff_states([&](Visitor& visitor) { visitor.whole(a); },
                     [&](Visitor& visitor) { visitor.whole(b); });
}

}  // namespace reprise
