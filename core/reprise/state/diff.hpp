#pragma once

#include <reprise/base/function_ref.hpp>
#include <reprise/json/json.hpp>
#include <reprise/state/to_json.hpp>

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

/// The two names of one place in a state.
struct StatePath {
  std::string value;  ///< As a report shows it: `units[3].hp`, `prices.wheat`.
  std::string field;  ///< As it is hashed and selected: `units[].hp`, `prices[].value`.
};

/// Paths as in FieldHashes.
using FieldPaths = std::set<std::string, std::less<>>;

/// Whether any of the paths is `field` or lies inside it.
bool has_field(const FieldPaths& paths, const std::string& field);

/// Two values at one path. A null pointer is a value that only the other side has.
using DifferenceVisitor = FunctionRef<void(const StatePath& path, const Json* a, const Json* b)>;

/// Walks two states together and gives each place where they differ, to the bit. JSON does not tell
/// a map from a struct, so StatePath::field is right only if `fields` has both states' paths.
void each_difference(const Json& a, const Json& b, const FieldPaths& fields,
                     DifferenceVisitor visit);

/// Gives each number and string in a state, with its path.
void each_leaf(const Json& state, FunctionRef<void(const std::string& path, const Json&)> visit);

/// Whether `path` is `field` or lies inside it.
bool is_within(std::string_view path, std::string_view field);

struct FieldDifference {
  std::string path;
  std::string a;  ///< As text; "(absent)" where the side has no such field.
  std::string b;
  std::optional<std::uint64_t> ulps;
  std::string field;  ///< StatePath::field.
};
BOOST_DESCRIBE_STRUCT(FieldDifference, (), (path, a, b, ulps, field))

/// `float_paths` are those of Hasher::float_paths.
FieldDifference describe_difference(const StatePath& path, const Json* a, const Json* b,
                                    std::span<const std::string> float_paths);

std::vector<FieldDifference> diff_states(StateView a, StateView b);

/// Every field in which two values differ.
template <class T>
std::vector<FieldDifference> diff(const T& a, const T& b) {
  return diff_states([&](Visitor& visitor) { visitor.whole(a); },
                     [&](Visitor& visitor) { visitor.whole(b); });
}

}  // namespace reprise
