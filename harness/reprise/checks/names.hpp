#pragma once

#include <array>
#include <string_view>

namespace reprise::check_name {

inline constexpr std::string_view run = "run";
inline constexpr std::string_view golden = "golden";
inline constexpr std::string_view repeat = "repeat";
inline constexpr std::string_view rates = "rates";
inline constexpr std::string_view reload = "reload";
inline constexpr std::string_view workers = "workers";
inline constexpr std::string_view catch_up = "catch-up";
inline constexpr std::string_view finite = "finite";
inline constexpr std::string_view invariants = "invariants";
inline constexpr std::string_view fp_env = "fp-env";
inline constexpr std::string_view heap_layout = "heap-layout";
inline constexpr std::string_view heap_fill = "heap-fill";
inline constexpr std::string_view libm = "libm";
inline constexpr std::string_view locale = "locale";

/// Causes before their likely effects, which is the order of a report.
inline constexpr std::array all{run,    fp_env, finite, invariants, heap_fill, heap_layout, libm,
                                locale, repeat, rates,  reload,     workers,   catch_up,    golden};

inline constexpr std::array disturbances{heap_fill, heap_layout, libm, locale};

}  // namespace reprise::check_name
