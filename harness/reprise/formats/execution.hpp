// What the stepper is asked for, and the record that it gives: a graph of every value that a
// stretch of machine code computed, and what from. Nothing here is particular to a processor.
//
// These are scratch files, read on the machine that wrote them, so they are plain structs. The
// stepper includes this header, and has no C++ runtime.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace reprise::execution {

/// The files in a stepping folder.
inline constexpr const char* stepper_file = "stepper.so";
inline constexpr const char* order_file = "order";
inline constexpr const char* record_file = "record";
inline constexpr const char* history_file = "history";

/// Raise it when Order, Change or Stepper changes: the program may be built with another Reprise.
inline constexpr std::uint64_t protocol = 2;

inline constexpr std::size_t longest_step_name = 47;

/// Of as much of its name as a Change holds.
constexpr std::uint64_t hash_of_step(std::string_view name) {
  std::uint64_t hash = 1;
  for (std::size_t i = 0; i < name.size() && i < longest_step_name; ++i)
    hash = hash * 257 + static_cast<unsigned char>(name[i]);
  return hash;
}

/// Up to eight bytes of memory.
struct Location {
  std::uint64_t address = 0;
  std::uint64_t size = 0;
};

/// Its size is fixed, so that reading it leaves the heap as it was in the run before.
struct Order {
  std::uint64_t protocol = execution::protocol;
  std::uint64_t tick = 0;
  std::array<std::uint64_t, 8> steps{};     ///< Hashes of the names of the steps to record.
  std::array<std::uint64_t, 64> columns{};  ///< Hashes of the fields to mark after each step.
  std::uint64_t first_mark = 0;             ///< How many of their values to pass over.
  Location watched;                         ///< Marked in place of fields, if it is set.
  bool wants_history = false;               ///< Record nothing, and list the changes to `watched`.
  std::uint64_t near_address = 0;           ///< If set, step only through code that works near it.
  std::uint64_t most_instructions = 0;
  std::uint8_t fill_byte = 0;  ///< The replay sets this itself, for the record's header.
};

/// An entry of the history.
struct Change {
  std::uint64_t tick = 0;
  std::array<char, longest_step_name + 1> step{};
  std::uint64_t value = 0;
};

inline constexpr std::uint64_t marks_per_block = 4096;
inline constexpr std::uint64_t most_marks = 16 * marks_per_block;

using NodeId = std::uint32_t;  ///< Counts from 1, in the order of execution.

/// Some bytes of a node's value.
struct Slice {
  std::uint32_t node : 26 = 0;
  std::uint32_t offset : 3 = 0;
  std::uint32_t last : 3 = 0;  ///< The size, less one.

  static constexpr Slice of(NodeId node, unsigned offset, unsigned size) {
    return {node & 0x3ffffffU, offset & 7U, (size - 1) & 7U};
  }
  constexpr unsigned size() const { return last + 1U; }
  constexpr explicit operator bool() const { return node != 0; }
  friend constexpr bool operator==(Slice, Slice) = default;
};

inline constexpr NodeId most_nodes = (1U << 26) - 1;

/// Copies between registers, and to and from the stack, make no node.
enum class NodeKind : std::uint8_t {
  unknown,    ///< It came from code that was not recorded, or not understood.
  constant,   ///< Part of the instruction.
  operation,  ///< Computed from its inputs.
  join,       ///< Its inputs, side by side.
  load,       ///< Its inputs: the data, if its store was recorded; then the address's two terms.
  store,      ///< Likewise.
  decision,   ///< A branch or a choice. Its value is the Relation that it found between its inputs.
  mark,       ///< A field's value, after a step. Its address is the field's hash.
  draw,
  block,  ///< Its value is a hash of the next marks_per_block values, marked or not.
  visit,  ///< The marks that follow are of a later state.
};

/// Bits of a decision's value.
enum Relation : std::uint8_t { less = 1, equal = 2, greater = 4, as_unsigned = 8, special = 16 };

struct Node {
  std::uint64_t value = 0;
  std::uint64_t address = 0;
  std::array<Slice, 3> inputs{};
  std::uint32_t site = 0;
  std::uint32_t frame = 0;
  NodeId control = 0;  ///< The last decision of this call, or else of its callers.
  NodeKind kind = NodeKind::unknown;
  std::uint8_t size = 0;
  bool is_unset = false;  ///< A load from a part of the stack that nothing has written.
};

enum class Arithmetic : std::uint8_t { other, count, fused, to_integer, estimate };

/// An instruction.
struct Site {
  std::uint64_t address = 0;
  std::uint64_t code = 0;  ///< A hash of its bytes, but for any that the linker has filled in.
  std::array<char, 21> mnemonic{};
  Arithmetic arithmetic = Arithmetic::other;
  bool reads_reals = false;
  bool writes_reals = false;
};

/// A call. Frame 0 is the outermost.
struct Frame {
  std::uint64_t return_address = 0;
  std::uint64_t import_slot = 0;  ///< Where the dynamic linker had put the callee's address.
  std::uint32_t caller = 0;
};

/// The record file has this, the three arrays, and then the text of /proc/self/maps.
struct RecordHeader {
  std::uint64_t nodes = 0;
  std::uint64_t sites = 0;
  std::uint64_t frames = 0;
  std::uint64_t instructions = 0;
  bool is_over_budget = false;
  std::uint8_t fill_byte =
      0;  ///< What `verify` has the heap or the stack filled with, if anything.
  std::uint32_t unsupported_site = 0;  ///< Stepping had to end at this instruction.
};

/// What the stepper library exports, under the name `reprise_stepper`.
struct Stepper {
  /// Once, before the game starts. False if there is not memory enough.
  bool (*prepare)(const Order& order);
  /// Records all threads, from the return of one of these until the call of `stop`.
  void (*start_step)();
  /// Records only this thread, with a budget of its own.
  void (*start_visit)();
  void (*stop)();
  /// Adds a node of the last four kinds, for the bytes at `value`.
  void (*note)(NodeKind kind, std::uint64_t name, const void* value, unsigned size);
  /// False if the memory is not there.
  bool (*peek)(Location location, std::uint64_t& value);
  bool (*write_record)(const char* path);
};

}  // namespace reprise::execution
