// The part of reprise.h that a game's own code calls.
#include <reprise/reprise.h>
#include <reprise/base/draw.hpp>
#include <reprise/base/fill.hpp>

namespace {

// A sink throws only for want of memory. A run that lost a draw must not go on.
template <class StreamOrKey>
void report_from_c(std::uint64_t value, StreamOrKey among, const char* file,
                   std::uint32_t line) noexcept {
  reprise::report_draw(value, among, {file != nullptr ? file : "", line});
}

}  // namespace

void reprise_draw_at(uint64_t value, uint64_t stream, const char* file, uint32_t line) {
  report_from_c(value, reprise::Stream{stream}, file, line);
}

void reprise_keyed_draw_at(uint64_t value, uint64_t key, const char* file, uint32_t line) {
  report_from_c(value, reprise::DrawKey{key}, file, line);
}

void reprise_fill_uninitialised(void* block, size_t size) {
  reprise::fill_uninitialised(block, size);
}
