#pragma once

#include <reprise/base/hash.hpp>

#include <compare>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

/// Names a field of a state, with indices and map keys dropped: `units[].hp` stands for the hit
/// points of every unit. The values under one path are a column, which is hashed on its own.
/// docs/formats.md has the spelling.
class FieldPath {
 public:
  /// The whole state.
  FieldPath() = default;
  explicit FieldPath(std::string_view text) : text_(text) {}

  const std::string& text() const { return text_; }
  bool is_whole_state() const { return text_.empty(); }

  FieldPath member(std::string_view name) const;
  /// The elements of this list, or the entries of this map.
  FieldPath elements() const;
  bool is_elements() const;
  /// The outermost map that this is a key of, or part of a key of; any other path as it is.
  FieldPath map_of_key() const;

  /// The column that says which elements have this field, where a visit gives it for only some.
  FieldPath presence() const;
  bool is_presence() const;
  /// The field that a presence path is about; any other path as it is.
  FieldPath without_presence() const;

  /// Whether this is `outer` or lies inside it.
  bool is_within(const FieldPath& outer) const;
  /// The paths that this one lies inside, outermost first, without the whole state.
  std::vector<FieldPath> outer_paths() const;
  /// `nations` for `nations.treasury[]`.
  FieldPath top_level() const;

  friend bool operator==(const FieldPath&, const FieldPath&) = default;
  friend std::strong_ordering operator<=>(const FieldPath& a, const FieldPath& b) {
    return a.text_.compare(b.text_) <=> 0;
  }

 private:
  std::string text_;
};

inline std::string to_string(const FieldPath& path) { return path.text(); }

using FieldPaths = std::set<FieldPath>;
using FieldHashes = std::map<FieldPath, Hash>;

/// For a report.
std::vector<std::string> texts_of(const std::vector<FieldPath>& paths);

/// Whether any of the paths is `field` or lies inside it.
bool has_field(const FieldPaths& paths, const FieldPath& field);

/// Those that lie inside no other, so that a list is named once and not again for its elements.
std::vector<FieldPath> outermost_paths(const FieldPaths& paths);

/// One column's part of the state hash, which is the sum of these.
std::uint64_t share_of_state_hash(const FieldPath& path, Hash column);

}  // namespace reprise
