// libdw is loaded when it is first needed, so that a game's program runs where it is missing.
#pragma once

#include <reprise/platform/shared_library.hpp>

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <gelf.h>

#include <cstdint>
#include <string>

#define LIBDW(function)                                                 \
  ([] {                                                                 \
    static const auto loaded = reinterpret_cast<decltype(&(function))>( \
        ::reprise::symbol_in_library("libdw.so.1", #function));         \
    return loaded;                                                      \
  }())

namespace reprise {

/// Zero if the entry has no such attribute.
inline std::uint32_t number_in(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  LIBDW(dwarf_formudata)(LIBDW(dwarf_attr_integrate)(&entry, name, &attribute), &value);
  return static_cast<std::uint32_t>(value);
}

inline std::string text_in(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  const char* text = LIBDW(dwarf_formstring)(LIBDW(dwarf_attr_integrate)(&entry, name, &attribute));
  return text != nullptr ? text : "";
}

}  // namespace reprise
