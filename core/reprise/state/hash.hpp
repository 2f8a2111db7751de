// The state hash. Each field path has a hash of its column of values, and the state's is the sum of
// their shares, so two runs can be compared field by field.
#pragma once

#include <reprise/base/hash.hpp>
#include <reprise/json/digest.hpp>
#include <reprise/state/describe.hpp>
#include <reprise/state/path.hpp>
#include <reprise/state/visitor.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace reprise {

class FieldTable;

template <>
struct Adapter<Hash> {
  static std::string to(Hash hash) { return to_string(hash); }
  static Hash from(const std::string& digits) { return parse_hash(digits); }
};

/// Hashes states by their values alone: not by padding, byte order, the width of an integer or a
/// hash map's order. Keep one and reuse it: it allocates only when it meets a new field.
class Hasher {
 public:
  Hasher();
  ~Hasher();
  Hasher(Hasher&&) noexcept;
  Hasher& operator=(Hasher&&) noexcept;

  Hash hash(StateView state);
  /// The same, and whether any number in the state is a NaN.
  Hash hash(StateView state, bool& found_nan);
  /// The same, and a second sink takes in the state from the same visit.
  Hash hash(StateView state, detail::StateSink& other);

  // These describe the last state hashed.
  FieldTable fields() const;
  /// In no set order. Each path lives as long as `paths()` does.
  void each_field(FunctionRef<void(const FieldPath& path, Hash hash)> visit) const;
  /// The paths that hold floats and not doubles, whose ulps are wider.
  FieldPaths float_paths() const { return paths_of_reals(sizeof(float)); }
  /// JSON does not tell a double that is whole from an integer.
  FieldPaths double_paths() const { return paths_of_reals(sizeof(double)); }
  /// The fields that tell the elements of their lists apart.
  FieldPaths key_paths() const;
  std::uint64_t bytes_hashed() const;
  /// A hasher starts a new tree when most paths in its old one have gone from the state.
  const std::shared_ptr<detail::PathTree>& paths() const;

 private:
  FieldPaths paths_of_reals(std::size_t size) const;

  class Sink;
  std::unique_ptr<Sink> sink_;
};

template <class T>
Hash hash_of(const T& value) {
  return Hasher{}.hash([&](Visitor& visitor) { visitor.whole(value); });
}

}  // namespace reprise
