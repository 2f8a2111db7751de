// Sets of ticks, as options and files write them.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace reprise {

inline constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

/// A set of ticks or other counts, written "1-32,400,977-1008", or "all".
class Ranges {
 public:
  static Ranges all();
  static Ranges of(std::span<const std::uint64_t> members);
  static Ranges only(std::uint64_t member) { return of({&member, 1}); }
  /// Throws Error.
  static Ranges parse(std::string_view text);

  /// Quickest in ascending order.
  void add(std::uint64_t first, std::uint64_t last);
  void add(std::uint64_t one) { add(one, one); }

  bool empty() const { return spans_.empty(); }
  std::uint64_t count() const;
  bool is_all() const { return spans_ == all().spans_; }
  bool contains(std::uint64_t tick) const { return next_from(tick) == tick; }
  /// The least member that is not below `tick`, or `never`.
  std::uint64_t next_from(std::uint64_t tick) const;

  friend std::string to_string(const Ranges& ranges);

 private:
  std::vector<std::pair<std::uint64_t, std::uint64_t>> spans_;
};

/// At most `most` evenly spaced ticks, of which `first` and `last` are always two. Goldens store
/// these ticks, so the spacing is part of their format.
class Checkpoints {
 public:
  static constexpr std::uint64_t usual_count = 128;

  Checkpoints(std::uint64_t first, std::uint64_t last, std::uint64_t most = usual_count);

  /// Every `stride`th tick from `first`, and `last`.
  static Checkpoints every(std::uint64_t stride, std::uint64_t first, std::uint64_t last);

  std::uint64_t first() const { return first_; }
  std::uint64_t last() const { return last_; }
  std::uint64_t stride() const { return stride_; }
  Ranges ticks() const;
  bool contains(std::uint64_t tick) const { return next_from(tick) == tick; }
  std::uint64_t next_from(std::uint64_t tick) const;

 private:
  std::uint64_t first_;
  std::uint64_t last_;
  std::uint64_t stride_;
};

/// Reads 1000 or 1e3. Throws Error.
std::uint64_t parse_natural(std::string_view text);

}  // namespace reprise
