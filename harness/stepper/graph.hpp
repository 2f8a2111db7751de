// Builds the record's graph. Each byte of a register or of memory has a shadow, which says what
// node it is a byte of, so a value can be followed through any number of copies.
//
// The game may be stopped inside malloc, so nothing in this library calls it.
#pragma once

#include <reprise/formats/execution.hpp>

#include <cstddef>
#include <cstring>

namespace reprise::stepper {

using namespace execution;

/// A node's number, times eight, plus the byte's place in its value.
using Shadow = std::uint32_t;
inline constexpr Shadow no_shadow = 0;
inline constexpr Shadow padding = 1;  ///< A zero that only widens the bytes before it.

inline constexpr unsigned widest_operand = 32;

struct Bytes {
  std::array<std::uint8_t, widest_operand> values;
  std::array<Shadow, widest_operand> shadows;

  std::uint64_t number(unsigned offset, unsigned size) const {
    std::uint64_t result = 0;
    std::memcpy(&result, &values[offset], size);
    return result;
  }
};

/// Where a thread is. New nodes take these.
struct Position {
  std::uint32_t site = 0;
  std::uint32_t frame = 0;
  NodeId control = 0;
};

struct Access {
  std::uint64_t address = 0;
  Slice base{};
  Slice index{};
  bool is_local = false;  ///< A fixed place on the stack, which is treated like a register.
  bool is_fresh = false;  ///< A part of the stack that was not in use when the recording began.
};

template <class T>
T* memory_at(std::uint64_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr): it is the game's.
}

/// Reserves all the memory at once, so that the game's own addresses do not depend on its use.
bool prepare_graph(std::uint64_t most_instructions);
/// Zeroed, and never freed.
void* allocate(std::size_t size);
/// Whether there is room for `more` nodes, and whatever goes with them.
bool has_room(std::uint64_t more);

Node& node_at(NodeId id);
Site& site_at(std::uint32_t id);
Frame& frame_at(std::uint32_t id);
RecordHeader& record_header();

std::uint32_t add_site(const Site& site);
std::uint32_t add_frame(const Frame& frame);
Slice add_node(const Position& at, NodeKind kind, std::uint64_t value, unsigned size,
               std::array<Slice, 3> inputs = {});

/// Makes the shadows stand for the slice.
void cover(Shadow* shadows, Slice slice);
/// Drops each shadow whose node has another byte, as after a write that was not recorded.
void drop_stale(Bytes& bytes, unsigned size);
/// Up to eight of the bytes, as one input.
Slice slice_of(const Position& at, Bytes& bytes, unsigned offset, unsigned size);

void load(const Position& at, const Access& access, unsigned size, Bytes& bytes);
/// After the memory has been written.
void store(const Position& at, const Access& access, unsigned size, Bytes& bytes);
void forget_memory(std::uint64_t from, std::uint64_t until);

bool write_record(const char* path);

}  // namespace reprise::stepper
