// Bounds on what is read from files. Each is far above real use; docs/formats.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace reprise::limits {

inline constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20;

/// Hand-written files: economy specs, scenarios, toolchain lists. Goldens too.
inline constexpr std::uint64_t data_file_bytes = 16 * mebibyte;
/// JSON values in one hand-written file, since tiny ones take far more memory than text.
inline constexpr std::size_t data_file_values = 1'000'000;
/// Logs, saves and traces.
inline constexpr std::uint64_t stored_file_bytes = 1024 * mebibyte;
inline constexpr std::size_t json_depth = 128;
inline constexpr std::uint64_t ticks = 10'000'000'000;

inline constexpr std::size_t economy_nodes = 1'000'000;
inline constexpr std::size_t economy_edges = 1'000'000;
inline constexpr std::size_t economy_gates = 10'000;
/// Edges on the longest path.
inline constexpr std::size_t economy_depth = 64;
/// Phases that one catch-up visits.
inline constexpr std::size_t schedule_phases = 1'000'000;
/// Lamps in an idle game.
inline constexpr std::size_t idle_entities = 1'000;
/// Days of an idle game that one absence is credited for.
inline constexpr std::size_t idle_days_credited = 50'000;

}  // namespace reprise::limits
