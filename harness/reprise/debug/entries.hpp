// Small questions about one entry of debug information.
#pragma once

#include <reprise/debug/libdw.hpp>

#include <filesystem>
#include <optional>
#include <vector>

namespace reprise {

inline int tag_of(Dwarf_Die entry) { return LIBDW(dwarf_tag)(&entry); }
inline bool has_attribute(Dwarf_Die entry, unsigned name) {
  return LIBDW(dwarf_hasattr)(&entry, name) != 0;
}
inline std::string name_in(Dwarf_Die entry) { return text_in(entry, DW_AT_name); }

inline bool is_record_tag(int tag) {
  return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

inline std::optional<Dwarf_Die> entry_in(Dwarf_Die entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Die found;
  if (LIBDW(dwarf_formref_die)(LIBDW(dwarf_attr_integrate)(&entry, name, &attribute), &found) ==
      nullptr)
    return std::nullopt;
  return found;
}

inline std::vector<Dwarf_Die> children_of(Dwarf_Die parent) {
  std::vector<Dwarf_Die> children;
  Dwarf_Die child;
  if (LIBDW(dwarf_child)(&parent, &child) != 0) return children;
  do {
    children.push_back(child);
  } while (LIBDW(dwarf_siblingof)(&child, &child) == 0);
  return children;
}

inline Dwarf_Die unit_of(Dwarf_Die entry) {
  Dwarf_Die unit{};
  LIBDW(dwarf_diecu)(&entry, &unit, nullptr, nullptr);
  return unit;
}

inline bool is_compiled_as_c(Dwarf_Die entry) {
  Dwarf_Die unit = unit_of(entry);
  const std::uint32_t language = number_in(unit, DW_AT_language);
  constexpr std::uint32_t c17 = 0x2c;
  return language == DW_LANG_C || language == DW_LANG_C89 || language == DW_LANG_C99 ||
         language == DW_LANG_C11 || language == c17;
}

/// Where it is declared.
inline std::string file_of(Dwarf_Die entry) {
  Dwarf_Die unit = unit_of(entry);
  const char* file = LIBDW(dwarf_decl_file)(&entry);
  // In DWARF 5, file zero is the unit's own, and an older libdw takes that for none.
  const std::string name = file != nullptr ? file : name_in(unit);
  return (std::filesystem::path(text_in(unit, DW_AT_comp_dir)) / name).lexically_normal().string();
}

}  // namespace reprise
