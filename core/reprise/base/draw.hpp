// How a generator, ours or a game's own, tells whoever is watching that it was used.
#pragma once

#include <reprise/base/compiler.hpp>

#include <atomic>
#include <cstdint>

namespace reprise {

/// A place in the source. As a default argument, `Site site = Site::here()` is the caller's.
struct Site {
  const char* file;
  std::uint32_t line;

  static constexpr Site here(const char* file = REPRISE_CALLER_FILE,
                             std::uint32_t line = REPRISE_CALLER_LINE) {
    return {file, line};
  }
};

/// Draws compare in order within a stream. Give each thread or generator its own.
enum class Stream : std::uint64_t { main = 0 };

/// What a draw was for, such as an entity's id. Keyed draws compare in any order.
enum class DrawKey : std::uint64_t {};

enum class DrawCall : std::uint8_t { next, unit, below, chance, keyed };

struct Draw {
  std::uint64_t value;
  std::uint64_t stream_or_key;
  DrawCall call;
  Site site;
};

/// Receives every draw in the process, from whichever thread made it.
class DrawSink {
 public:
  virtual void on_draw(const Draw& draw) = 0;

 protected:
  ~DrawSink() = default;
};

namespace detail {

// Process-wide, since a game's generator and its worker threads have no Tick to hand. Draws only
// flow out through it, so it cannot change a simulation.
using DrawSinkSlot = std::atomic<DrawSink*>;

/// The slot that the program exports, or else `own`.
DrawSinkSlot* find_process_slot(DrawSinkSlot* own);

// A shared library may get its own copy of these, as with a version script or in a DLL. So each
// copy looks for the program's slot as it is loaded.
REPRISE_VISIBLE inline DrawSinkSlot own_draw_sink{nullptr};
inline DrawSinkSlot* draw_sink = &own_draw_sink;
inline const DrawSinkSlot* const found_draw_sink = draw_sink = find_process_slot(&own_draw_sink);

REPRISE_ALWAYS_INLINE void report(std::uint64_t value, std::uint64_t stream_or_key, DrawCall call,
                                  Site site) {
  if (DrawSink* sink = draw_sink->load(std::memory_order_acquire)) [[unlikely]] {
    sink->on_draw({value, stream_or_key, call, site});
  }
}

}  // namespace detail

/// Reports one draw of a game's own generator. Safe from any thread.
inline void report_draw(std::uint64_t value, Stream stream = Stream::main,
                        Site site = Site::here()) {
  detail::report(value, static_cast<std::uint64_t>(stream), DrawCall::next, site);
}

inline void report_draw(std::uint64_t value, DrawKey key, Site site = Site::here()) {
  detail::report(value, static_cast<std::uint64_t>(key), DrawCall::keyed, site);
}

/// Sends draws to `sink`, or nowhere if it is null, until the end of the scope.
class WatchDraws {
 public:
  explicit WatchDraws(DrawSink* sink) : outer_(detail::draw_sink->exchange(sink)) {}
  ~WatchDraws() { detail::draw_sink->store(outer_); }
  WatchDraws(const WatchDraws&) = delete;
  WatchDraws& operator=(const WatchDraws&) = delete;

 private:
  DrawSink* outer_;
};

}  // namespace reprise
