#include "stepper/graph.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

namespace reprise::stepper {
namespace {

constexpr std::uint64_t page_size = 4096;
constexpr std::size_t most_sites = 1 << 20;
constexpr std::size_t most_pages = 1 << 16;
constexpr std::size_t arena_size = std::size_t{2} << 30;
// More than one instruction, or one new thread, can take of anything.
constexpr std::size_t spare_entries = 1024;
constexpr std::size_t spare_bytes = 16 << 20;

struct ShadowPage {
  std::uint64_t number;
  Shadow* shadows;
};

RecordHeader totals{.nodes = 1, .sites = 1, .frames = 1};
std::uint64_t node_capacity = 0;
Node* nodes = nullptr;
Site* sites = nullptr;
Frame* frames = nullptr;
ShadowPage* pages = nullptr;  // A hash table, at most half full.
std::size_t page_count = 0;
std::byte* arena = nullptr;
std::size_t arena_used = 0;

template <class T>
bool reserve(T*& array, std::size_t count) {
  void* memory = mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  array = static_cast<T*>(memory);
  return memory != MAP_FAILED;
}

// Null for a page that has none, unless `makes`.
Shadow* shadow_at(std::uint64_t address, bool makes) {
  const std::uint64_t number = address / page_size;
  for (std::size_t slot = (number * 0x9e3779b97f4a7c15U) >> 40;; ++slot) {
    ShadowPage& page = pages[slot % (2 * most_pages)];
    if (page.shadows == nullptr) {
      if (!makes) return nullptr;
      page = {number, static_cast<Shadow*>(allocate(page_size * sizeof(Shadow)))};
      ++page_count;
    }
    if (page.number == number) return page.shadows + address % page_size;
  }
}

template <class Visit>
void each_page(std::uint64_t address, std::uint64_t size, bool makes, Visit visit) {
  for (std::uint64_t done = 0; done < size;) {
    const std::uint64_t count = std::min(size - done, page_size - (address + done) % page_size);
    if (Shadow* shadows = shadow_at(address + done, makes)) visit(shadows, done, count);
    done += count;
  }
}

// How many bytes from `offset` on, within their eight, have one source.
unsigned run_length(const Bytes& bytes, unsigned offset, unsigned end) {
  const Shadow first = bytes.shadows[offset];
  const auto follows = [&](unsigned distance) {
    const Shadow next = bytes.shadows[offset + distance];
    return first <= padding ? next == first : next == first + distance && next % 8 != 0;
  };
  unsigned length = 1;
  while (offset + length < end && length < 8 && follows(length)) ++length;
  return length;
}

// Gives each run as (offset, size with any padding, source).
template <class Visit>
void each_run(const Bytes& bytes, unsigned offset, unsigned end, Visit visit) {
  while (offset < end) {
    const Shadow first = bytes.shadows[offset];
    const unsigned length = run_length(bytes, offset, end);
    unsigned padded = length;
    while (first > padding && offset + padded < end && (offset + padded) % 8 != 0 &&
           bytes.shadows[offset + padded] == padding && padded < 8) {
      ++padded;
    }
    visit(offset, padded, first > padding ? Slice::of(first / 8, first % 8, length) : Slice{});
    offset += padded;
  }
}

Slice add_access(const Position& at, NodeKind kind, const Access& access, const Bytes& bytes,
                 unsigned offset, unsigned size, Slice data) {
  const Slice made =
      add_node(at, kind, bytes.number(offset, size), size, {data, access.base, access.index});
  nodes[made.node].address = access.address + offset;
  return made;
}

bool write_all(int file, const void* data, std::size_t size) {
  for (const char* next = static_cast<const char*>(data); size > 0;) {
    const ssize_t written = write(file, next, size);
    if (written <= 0) return false;
    next += written;
    size -= static_cast<std::size_t>(written);
  }
  return true;
}

}  // namespace

bool prepare_graph(std::uint64_t most_instructions) {
  node_capacity = std::min<std::uint64_t>(most_nodes, 2 * most_instructions + 64 * most_marks);
  if (!reserve(nodes, most_nodes)) return false;
  madvise(nodes, most_nodes * sizeof(Node), MADV_HUGEPAGE);
  return reserve(sites, most_sites) && reserve(frames, most_nodes) &&
         reserve(pages, 2 * most_pages) && reserve(arena, arena_size);
}

void* allocate(std::size_t size) {
  void* block = arena + arena_used;
  arena_used += (size + 63) / 64 * 64;
  return block;
}

bool has_room(std::uint64_t more) {
  return std::max(totals.nodes, totals.frames) + more + spare_entries < node_capacity &&
         totals.sites + spare_entries < most_sites &&
         page_count + more / 256 + spare_entries < most_pages &&
         arena_used + spare_bytes < arena_size;
}

Node& node_at(NodeId id) { return nodes[id]; }
Site& site_at(std::uint32_t id) { return sites[id]; }
Frame& frame_at(std::uint32_t id) { return frames[id]; }
RecordHeader& record_header() { return totals; }

std::uint32_t add_site(const Site& site) {
  sites[totals.sites] = site;
  return static_cast<std::uint32_t>(totals.sites++);
}

std::uint32_t add_frame(const Frame& frame) {
  frames[totals.frames] = frame;
  return static_cast<std::uint32_t>(totals.frames++);
}

Slice add_node(const Position& at, NodeKind kind, std::uint64_t value, unsigned size,
               std::array<Slice, 3> inputs) {
  nodes[totals.nodes] = {value,    0,          inputs, at.site,
                         at.frame, at.control, kind,   static_cast<std::uint8_t>(size)};
  return Slice::of(static_cast<NodeId>(totals.nodes++), 0, size);
}

void cover(Shadow* shadows, Slice slice) {
  for (unsigned i = 0; i < slice.size(); ++i) shadows[i] = slice.node * 8U + slice.offset + i;
}

void drop_stale(Bytes& bytes, unsigned size) {
  for (unsigned offset = 0; offset < size;) {
    const Shadow first = bytes.shadows[offset];
    const unsigned length = run_length(bytes, offset, size);
    const std::uint64_t expected = nodes[first / 8].value >> (8 * (first % 8));
    if (std::memcmp(&expected, &bytes.values[offset], length) != 0)
      std::fill_n(&bytes.shadows[offset], length, no_shadow);
    offset += length;
  }
}

Slice slice_of(const Position& at, Bytes& bytes, unsigned offset, unsigned size) {
  std::array<Slice, 3> parts{};
  std::size_t count = 0;
  each_run(bytes, offset, offset + size, [&](unsigned start, unsigned length, Slice source) {
    if (!source) {
      const bool is_zero = bytes.shadows[start] == padding;
      source = add_node(at, is_zero ? NodeKind::constant : NodeKind::unknown,
                        bytes.number(start, length), length);
      cover(&bytes.shadows[start], source);
    }
    if (count < parts.size()) parts[count] = source;
    ++count;
  });
  if (count == 1) return parts[0];
  return add_node(at, NodeKind::join, bytes.number(offset, size), size, parts);
}

void load(const Position& at, const Access& access, unsigned size, Bytes& bytes) {
  std::memcpy(bytes.values.data(), memory_at<void>(access.address), size);
  std::fill_n(bytes.shadows.begin(), size, no_shadow);
  each_page(access.address, size, false, [&](Shadow* from, std::size_t done, std::size_t count) {
    std::copy_n(from, count, &bytes.shadows[done]);
  });
  drop_stale(bytes, size);
  each_run(bytes, 0, size, [&](unsigned offset, unsigned length, Slice data) {
    const bool is_known = bytes.shadows[offset] != no_shadow;
    if (access.is_local && is_known) return;
    if (is_known && !data) data = add_node(at, NodeKind::constant, 0, length);
    const Slice made = add_access(at, NodeKind::load, access, bytes, offset, length, data);
    nodes[made.node].is_unset = access.is_fresh && !is_known;
    cover(&bytes.shadows[offset], made);
  });
}

void store(const Position& at, const Access& access, unsigned size, Bytes& bytes) {
  each_run(bytes, 0, size, [&](unsigned offset, unsigned length, Slice data) {
    // Even a local must get a shadow, or it would pass for unset.
    if (!data) data = slice_of(at, bytes, offset, length);
    if (access.is_local) return;
    cover(&bytes.shadows[offset],
          add_access(at, NodeKind::store, access, bytes, offset, length, data));
  });
  each_page(access.address, size, true, [&](Shadow* to, std::size_t done, std::size_t count) {
    std::copy_n(&bytes.shadows[done], count, to);
  });
}

void forget_memory(std::uint64_t from, std::uint64_t until) {
  each_page(from, until - from, false,
            [](Shadow* to, std::size_t, std::size_t count) { std::fill_n(to, count, no_shadow); });
}

bool write_record(const char* path) {
  const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  const int maps = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
  bool is_written = maps >= 0 && write_all(file, &totals, sizeof totals) &&
                    write_all(file, nodes, totals.nodes * sizeof(Node)) &&
                    write_all(file, sites, totals.sites * sizeof(Site)) &&
                    write_all(file, frames, totals.frames * sizeof(Frame));
  std::array<char, page_size> text{};
  for (ssize_t size = 0; is_written && (size = read(maps, text.data(), text.size())) > 0;)
    is_written = write_all(file, text.data(), static_cast<std::size_t>(size));
  close(maps);
  return close(file) == 0 && is_written;
}

}  // namespace reprise::stepper
