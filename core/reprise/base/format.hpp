// For source files only: public headers do not depend on fmt.
#pragma once

// Without this, a debug build would need a symbol from fmt's compiled library.
#define FMT_ASSERT(condition, message) static_cast<void>(0)
#include <fmt/core.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace reprise {

std::string formatted_from(fmt::string_view pattern, fmt::format_args arguments);

/// fmt::format, with its engine compiled once and not in every file that calls it.
template <class... Arguments>
std::string formatted(fmt::format_string<const Arguments&...> pattern,
                      const Arguments&... arguments) {
#if FMT_VERSION >= 100000
  return formatted_from(pattern.get(), fmt::make_format_args(arguments...));
#else
  return formatted_from(pattern, fmt::make_format_args(arguments...));
#endif
}

/// "1 tick", "2 ticks".
std::string counted(std::uint64_t count, std::string_view noun);

std::string joined(std::span<const std::string> parts, std::string_view separator = ", ");

}  // namespace reprise
