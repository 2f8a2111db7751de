// Where two states differ. They are compared as JSON text, which any build can give, and are read
// a token at a time, so the memory that this takes does not grow with them.
#pragma once

#include <reprise/base/function_ref.hpp>
#include <reprise/json/json.hpp>
#include <reprise/json/reader.hpp>
#include <reprise/state/path.hpp>
#include <reprise/state/to_json.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace reprise {

/// One place at which two states differ. It is valid only during the call that it is given to.
struct Difference {
  /// As it is hashed and selected: `units[].hp`, `prices[].value`.
  const FieldPath& field;
  /// Spells the place as a report shows it: `units[3].hp`, `prices.wheat`.
  FunctionRef<std::string()> place;
  /// Null for a value that only the other side has. Of a long list or object, only its start.
  const Json* a;
  const Json* b;
};

using DifferenceVisitor = FunctionRef<void(const Difference&)>;

/// How the elements of two lists are paired off.
struct ListMatching {
  /// By key or by likeness, so that one added element is one difference. Otherwise by position.
  bool lines_up = false;
  FieldPaths keys{};
};

/// Gives each place where two states differ, to the bit. JSON does not tell a map from a struct, so
/// Difference::field is right only if `fields` has the paths of both.
void each_difference(const JsonText& a, const JsonText& b, const FieldPaths& fields,
                     const ListMatching& matching, DifferenceVisitor visit);

/// Gives each value in a state that is no list or object, with its place.
void each_leaf(const JsonText& state,
               FunctionRef<void(const std::string& place, const Json&)> visit);

/// Stands for the value of a side that has no such field.
inline constexpr std::string_view absent_value = "(absent)";

/// A Difference as a report keeps it.
struct FieldDifference {
  std::string path;  ///< Difference::place.
  std::string a;     ///< As text, or absent_value.
  std::string b;
  std::optional<std::uint64_t> ulps;
  FieldPath field;
};
BOOST_DESCRIBE_STRUCT(FieldDifference, (), (path, a, b, ulps, field))

/// The paths are as a Hasher gives them. Any number with a fraction is known to be no integer.
FieldDifference describe_difference(const Difference& difference, const FieldPaths& float_paths,
                                    const FieldPaths& double_paths = {});

std::vector<FieldDifference> diff_states(StateView a, StateView b);

/// Every field in which two values differ.
template <class T>
std::vector<FieldDifference> diff(const T& a, const T& b) {
  return diff_states([&](Visitor& visitor) { visitor.whole(a); },
                     [&](Visitor& visitor) { visitor.whole(b); });
}

}  // namespace reprise
