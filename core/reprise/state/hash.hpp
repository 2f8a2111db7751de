#pragma once

#include <reprise/state/describe.hpp>
#include <reprise/state/visitor.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

class FieldTable;
class JsonView;

enum class Hash : std::uint64_t {};

/// Sixteen hex digits, as in every file and report.
std::string to_string(Hash hash);
/// Throws Error, with the place, for anything else.
Hash read_hash(JsonView digits);

template <>
struct Adapter<Hash> {
  static std::string to(Hash hash) { return to_string(hash); }
  static Hash from(const std::string& digits);
};

Hash hash_bytes(std::string_view bytes);

/// Folds `next` into a running hash. Order matters.
Hash chain(Hash running, Hash next);

/// A hash of values and not of spelling: key order, white space and 1e3 for 1000 do not change it.
Hash digest(const Json& value);

/// A hash for each field path, indices dropped: `units[].hp` covers the hit points of every unit.
using FieldHashes = std::map<std::string, Hash>;

/// `units[].hp.(present)` says which units have an `hp`, where a visit gives it for only some.
inline constexpr std::string_view presence_suffix = ".(present)";

inline bool is_presence(std::string_view path) { return path.ends_with(presence_suffix); }

/// The field that a presence path is about; any other path as it is.
inline std::string_view field_of(std::string_view path) {
  return path.substr(0, path.size() - (is_presence(path) ? presence_suffix.size() : 0));
}

/// One field's part of the state hash, which is the sum of these.
std::uint64_t share_of_state_hash(std::string_view path, Hash field);
/// The same, given the path's hash_bytes.
std::uint64_t share_of_state_hash(Hash path, Hash field);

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

  // These describe the last state hashed.
  FieldTable fields() const;
  void each_field(FunctionRef<void(const std::string& path, Hash hash)> visit) const;
  /// The paths that hold floats and not doubles, whose ulps are wider.
  std::vector<std::string> float_paths() const;
  std::uint64_t bytes_hashed() const;

 private:
  class Walk;
  std::unique_ptr<Walk> walk_;

  friend std::uint64_t detail::order_key(const void* object, const Type& type);
};

template <class T>
Hash hash_of(const T& value) {
  return Hasher{}.hash([&](Visitor& visitor) { visitor.whole(value); });
}

}  // namespace reprise
