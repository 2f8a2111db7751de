// The environment variables that switch on each effect of the preloaded library. It does nothing
// while they are unset. reprise/run/preload.hpp is the harness's side.
#pragma once

namespace reprise::preload {

inline constexpr char shuffle_heap_variable[] = "REPRISE_SHUFFLE_HEAP";
inline constexpr char nudge_libm_variable[] = "REPRISE_NUDGE_LIBM";
inline constexpr char reverse_listings_variable[] = "REPRISE_REVERSE_LISTINGS";
inline constexpr char fast_clock_variable[] = "REPRISE_FAST_CLOCK";
/// What the wall clock shows when it is first read, in seconds since 1970.
inline constexpr char wall_clock_variable[] = "REPRISE_WALL_CLOCK";

}  // namespace reprise::preload
