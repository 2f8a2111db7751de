// The library functions and variables that simulation code must not use, known by their names.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace reprise {

/// A way in which compiled code can give other results elsewhere.
struct Hazard {
  std::string_view kind;  ///< For `--allow`. No kind is also the name of a hazardous symbol.
  std::string_view reason;
};

/// One name for all of a symbol's forms, as `nm -C` prints them on any platform.
std::string undecorated(std::string_view symbol);

/// Null if a simulation may use this symbol. `siblings` are all the imports of the same object.
const Hazard* hazard_of(std::string_view symbol, std::span<const std::string> siblings);

}  // namespace reprise
