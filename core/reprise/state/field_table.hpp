#pragma once

#include <reprise/json/view.hpp>
#include <reprise/state/hash.hpp>

#include <span>
#include <string>
#include <vector>

namespace reprise {

/// FieldHashes as two columns, in order of path. A trace has hundreds of these with the same paths,
/// so they share that column.
class FieldTable {
 public:
  FieldTable() = default;
  explicit FieldTable(const FieldHashes& fields);
  /// `paths` must be in ascending order, with one for each hash.
  FieldTable(Json::SharedKeys paths, std::vector<Hash> hashes)
      : paths_(std::move(paths)), hashes_(std::move(hashes)) {}

  /// From an object of hashes. Throws Error.
  static FieldTable read(JsonView json);
  Json to_json() const;

  bool empty() const { return hashes_.empty(); }
  std::span<const std::string> paths() const;
  std::span<const Hash> hashes() const { return hashes_; }
  FieldHashes by_path() const;

  bool has_paths_of(const FieldTable& other) const;
  friend bool operator==(const FieldTable& a, const FieldTable& b) {
    return a.hashes_ == b.hashes_ && a.has_paths_of(b);
  }

  /// Folds each of `next` into the running hash of its path, which starts at zero.
  void chain_with(const FieldTable& next);

 private:
  Json::SharedKeys paths_;
  std::vector<Hash> hashes_;
};

template <>
struct Adapter<FieldTable> {
  static Json to(const FieldTable& table) { return table.to_json(); }
};

}  // namespace reprise
