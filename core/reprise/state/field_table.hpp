#pragma once

#include <reprise/json/view.hpp>
#include <reprise/state/hash.hpp>

#include <memory>
#include <span>
#include <vector>

namespace reprise {

/// FieldHashes as two columns, in order of path. A trace has hundreds of these with the same paths,
/// so they share that column.
class FieldTable {
 public:
  using SharedPaths = std::shared_ptr<const std::vector<FieldPath>>;

  FieldTable() = default;
  explicit FieldTable(const FieldHashes& fields);
  /// `paths` must be in ascending order, with one for each hash.
  FieldTable(SharedPaths paths, std::vector<Hash> hashes);

  /// From an object of hashes. It shares its paths with `like`, if they are the same. Throws Error.
  static FieldTable read(JsonView json, const FieldTable& like = {});
  void write(JsonSink& sink) const;

  bool empty() const { return hashes_.empty(); }
  std::span<const FieldPath> paths() const;
  std::span<const Hash> hashes() const { return hashes_; }
  FieldHashes by_path() const;

  bool has_paths_of(const FieldTable& other) const;
  friend bool operator==(const FieldTable& a, const FieldTable& b) {
    return a.hashes_ == b.hashes_ && a.has_paths_of(b);
  }

 private:
  SharedPaths paths_;
  std::vector<Hash> hashes_;
};

}  // namespace reprise
