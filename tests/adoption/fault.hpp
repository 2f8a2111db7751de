#pragma once

#include <cstdlib>
#include <string_view>

inline bool has_fault(std::string_view name) {
  const char* chosen = std::getenv("FAULT");
  return chosen != nullptr && name == chosen;
}
