#include <reprise/debug/debug_types.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/debug/entries.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

namespace reprise {
namespace {

using TypeKind = DebugType::Kind;

// The usual search would ask a server on the network.
int find_no_debug_file(Dwfl_Module*, void**, const char*, Dwarf_Addr, const char*, const char*,
                       GElf_Word, char**) {
  return -1;
}

bool is_library_scope(const std::string& name) {
  return name == "std" || name.starts_with("__") || name == "reprise" || name == "boost";
}

bool is_alias_tag(int tag) {
  return tag == DW_TAG_typedef || tag == DW_TAG_const_type || tag == DW_TAG_volatile_type ||
         tag == DW_TAG_restrict_type || tag == DW_TAG_atomic_type;
}

bool is_constant_type(std::optional<Dwarf_Die> type) {
  for (; type && (is_alias_tag(tag_of(*type)) || tag_of(*type) == DW_TAG_array_type);
       type = entry_in(*type, DW_AT_type)) {
    if (tag_of(*type) == DW_TAG_const_type) return true;
  }
  return false;
}

Dwarf_Die without_aliases(Dwarf_Die type) {
  for (std::optional<Dwarf_Die> next;
       is_alias_tag(tag_of(type)) && (next = entry_in(type, DW_AT_type));)
    type = *next;
  return type;
}

}  // namespace

class DebugTypes::Reader {
 public:
  explicit Reader(const std::vector<std::string>& files)
      : session_(LIBDW(dwfl_begin)(&callbacks_), LIBDW(dwfl_end)) {
    for (const std::string& file : files) {
      if (!std::filesystem::is_regular_file(file))
        throw Error(formatted("{}: there is no such file", file));
      last_module_ = LIBDW(dwfl_report_offline)(session_.get(), file.c_str(), file.c_str(), -1);
      if (last_module_ == nullptr)
        throw Error(formatted("{}: expected a program, a library or an object file: {}", file,
                              LIBDW(dwfl_errmsg)(-1)));
    }
    LIBDW(dwfl_report_end)(session_.get(), nullptr, nullptr);
  }

  std::vector<Dwarf_Die> units() const {
    std::vector<Dwarf_Die> all;
    Dwarf_Addr bias = 0;
    for (Dwarf_Die* unit = nullptr;
         (unit = LIBDW(dwfl_nextcu)(session_.get(), unit, &bias)) != nullptr;)
      all.push_back(*unit);
    return all;
  }

  std::vector<DataSymbol> data_symbols() const {
    std::vector<DataSymbol> symbols;
    for (int i = 1, count = LIBDW(dwfl_module_getsymtab)(last_module_); i < count; ++i) {
      GElf_Sym symbol;
      GElf_Addr address = 0;
      const char* name = LIBDW(dwfl_module_getsym_info)(last_module_, i, &symbol, &address, nullptr,
                                                        nullptr, nullptr);
      if (name != nullptr && GELF_ST_TYPE(symbol.st_info) == STT_OBJECT && symbol.st_size > 0)
        symbols.push_back({name, symbol.st_value, symbol.st_size});
    }
    return symbols;
  }

  void index() {
    if (std::exchange(is_indexed_, true)) return;
    for (const Dwarf_Die& unit : units()) index_scope(unit, "");
    for (DebugGlobal& global : globals) {
      if (global.header.empty() && global.is_external) global.header = headers_[global.name];
    }
  }

  const DebugType& type_at(std::optional<Dwarf_Die> entry) {
    if (!entry) return void_;
    const int tag = tag_of(*entry);
    if (is_alias_tag(tag)) {
      const std::optional<Dwarf_Die> inner = entry_in(*entry, DW_AT_type);
      auto& type = const_cast<DebugType&>(type_at(inner));
      if (tag == DW_TAG_typedef && type.name.empty() && type.is_complete)
        type.c_name = type.name = full_name(*entry);
      return type;
    }
    if (is_record_tag(tag)) return record_at(*entry);
    const auto [known, is_new] = by_entry_.try_emplace(entry->addr);
    if (!is_new) return *known->second;
    DebugType& type = *(known->second = &types_.emplace_back());
    type.name = name_in(*entry);
    type.size = number_in(*entry, DW_AT_byte_size);
    read_other(*entry, tag, type);
    return type;
  }

  // Each unit has its own entry for a type, or only a mention of it.
  const DebugType& record_at(Dwarf_Die entry) {
    const std::string name = full_name(entry);
    const bool is_shared =
        !name.empty() && (has_attribute(entry, DW_AT_declaration) || is_header(file_of(entry)));
    if (const auto found = records.find(name);
        is_shared && found != records.end() && is_record_tag(tag_of(found->second)))
      entry = found->second;
    const auto [known, is_new] = by_entry_.try_emplace(entry.addr);
    if (!is_new) return *known->second;
    DebugType& type = *(known->second = &types_.emplace_back());
    type.kind = tag_of(entry) == DW_TAG_union_type ? TypeKind::union_of : TypeKind::record;
    type.name = name;
    if (!name.empty()) type.c_name = (type.kind == TypeKind::record ? "struct " : "union ") + name;
    type.size = number_in(entry, DW_AT_byte_size);
    type.is_complete = !has_attribute(entry, DW_AT_declaration);
    type.file = file_of(entry);
    if (is_compiled_as_c(entry)) records_in_c.insert(&type);
    for (const Dwarf_Die& child : children_of(entry)) read_part(child, type);
    return type;
  }

  std::map<std::string, Dwarf_Die> records;  // Typedefs of them too.
  std::multimap<std::string, std::string> direct_subclasses;
  std::set<const DebugType*> records_in_c;
  std::vector<DebugGlobal> globals;
  std::vector<Dwarf_Die> entries_of_globals;

 private:
  void index_scope(Dwarf_Die parent, const std::string& scope) {
    for (const Dwarf_Die& entry : children_of(parent)) {
      const int tag = tag_of(entry);
      if (tag == DW_TAG_variable || tag == DW_TAG_member) index_variable(entry);
      if (tag != DW_TAG_namespace && tag != DW_TAG_typedef && !is_record_tag(tag)) continue;
      const std::string name = name_in(entry);
      if (tag == DW_TAG_namespace) {
        if (!is_library_scope(name))
          index_scope(entry, scope + (name.empty() ? "(anonymous namespace)" : name) + "::");
      } else if (name.empty() || has_attribute(entry, DW_AT_declaration)) {
        continue;
      } else if (tag == DW_TAG_typedef) {
        if (is_record_tag(tag_of(without_aliases(entry)))) records.try_emplace(scope + name, entry);
      } else {
        index_record(entry, scope + name);
      }
    }
  }

  void index_record(Dwarf_Die entry, const std::string& name) {
    const auto [known, is_new] = records.try_emplace(name, entry);
    // A class that is declared inside this one may be complete in only some units.
    index_scope(entry, name + "::");
    if (!is_new && tag_of(known->second) != DW_TAG_typedef) return;
    known->second = entry;
    for (const Dwarf_Die& child : children_of(entry)) {
      if (tag_of(child) != DW_TAG_inheritance) continue;
      if (const auto base = entry_in(child, DW_AT_type))
        direct_subclasses.emplace(full_name(without_aliases(*base)), name);
    }
  }

  void index_variable(Dwarf_Die entry) {
    const bool is_declaration = has_attribute(entry, DW_AT_declaration);
    if (!is_declaration && !has_attribute(entry, DW_AT_location)) return;
    const Dwarf_Die declaration = entry_in(entry, DW_AT_specification).value_or(entry);
    const std::string name = full_name(declaration);
    const std::string header = is_header(file_of(declaration)) ? file_of(declaration) : "";
    if (!header.empty()) headers_.try_emplace(name, header);
    if (is_declaration || name.empty()) return;
    const bool is_external =
        has_attribute(declaration, DW_AT_external) || has_attribute(entry, DW_AT_external);
    if (!defined_.insert(is_external ? name : file_of(entry) + name).second) return;
    globals.push_back({name, file_of(entry), header, is_external,
                       is_constant_type(entry_in(entry, DW_AT_type)), is_compiled_as_c(entry),
                       entries_of_globals.size()});
    entries_of_globals.push_back(entry);
  }

  // An entry does not know its parent, so this goes down to it from its unit.
  std::string full_name(Dwarf_Die entry) {
    std::string own = name_in(entry);
    if (own.empty() || is_compiled_as_c(entry)) return own;
    entry = entry_in(entry, DW_AT_specification).value_or(entry);
    std::string scopes;
    for (Dwarf_Die parent = unit_of(entry);;) {
      const auto [known, is_new] = children_.try_emplace(parent.addr);
      if (is_new) known->second = children_of(parent);
      const auto after = std::ranges::upper_bound(known->second, entry.addr, {}, &Dwarf_Die::addr);
      if (after == known->second.begin() || std::prev(after)->addr == entry.addr)
        return scopes + own;
      parent = *std::prev(after);
      const std::string name = name_in(parent);
      if (tag_of(parent) != DW_TAG_namespace && !is_record_tag(tag_of(parent))) return {};
      if (name.starts_with("__") && scopes == "std::") continue;  // An inline namespace.
      scopes += (name.empty() ? "(anonymous namespace)" : name) + "::";
    }
  }

  void read_other(Dwarf_Die entry, int tag, DebugType& type) {
    if (tag == DW_TAG_base_type || tag == DW_TAG_enumeration_type) {
      const std::uint32_t encoding = number_in(entry, DW_AT_encoding);
      type.is_char = type.name == "char";
      type.is_signed = tag == DW_TAG_enumeration_type || encoding == DW_ATE_signed ||
                       (encoding == DW_ATE_signed_char && !type.is_char);
      const bool is_real = encoding == DW_ATE_float;
      if (tag == DW_TAG_enumeration_type)
        type.name = is_compiled_as_c(entry) ? "" : full_name(entry);
      if (type.size <= 8 && encoding != DW_ATE_complex_float)
        type.kind = is_real ? TypeKind::real : TypeKind::integer;
    } else if (tag == DW_TAG_subroutine_type) {
      type.kind = TypeKind::function;
    } else if (tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type ||
               tag == DW_TAG_rvalue_reference_type) {
      type.kind = tag == DW_TAG_pointer_type ? TypeKind::pointer : TypeKind::reference;
      type.size = sizeof(void*);
      type.target = &type_at(entry_in(entry, DW_AT_type));
    } else if (tag == DW_TAG_array_type && !has_attribute(entry, DW_AT_GNU_vector)) {
      read_array(entry, type);
    }
  }

  // One entry has all the dimensions.
  void read_array(Dwarf_Die entry, DebugType& type) {
    const DebugType* inner = &type_at(entry_in(entry, DW_AT_type));
    std::vector<Dwarf_Die> dimensions = children_of(entry);
    for (std::size_t i = dimensions.size(); i-- > 0;) {
      const bool has_bound = has_attribute(dimensions[i], DW_AT_upper_bound);
      const std::uint64_t count = has_bound ? number_in(dimensions[i], DW_AT_upper_bound) + 1
                                            : number_in(dimensions[i], DW_AT_count);
      DebugType& array = i == 0 ? type : types_.emplace_back();
      array = {.kind = TypeKind::array, .size = count * inner->size, .target = inner};
      inner = &array;
    }
  }

  void read_part(Dwarf_Die part, DebugType& record) {
    const int tag = tag_of(part);
    if (tag == DW_TAG_GNU_template_parameter_pack) {
      for (const Dwarf_Die& each : children_of(part)) read_part(each, record);
    } else if (tag == DW_TAG_template_type_parameter) {
      record.arguments.push_back(&type_at(entry_in(part, DW_AT_type)));
    } else if (tag == DW_TAG_template_value_parameter ||
               tag == DW_TAG_GNU_template_template_param) {
      record.arguments.push_back(nullptr);
    } else if (tag == DW_TAG_member && has_attribute(part, DW_AT_artificial)) {
      record.is_polymorphic = true;
    } else if (tag == DW_TAG_inheritance ||
               (tag == DW_TAG_member && !has_attribute(part, DW_AT_declaration))) {
      const DebugMember member{name_in(part), &type_at(entry_in(part, DW_AT_type)),
                               number_in(part, DW_AT_data_member_location),
                               has_attribute(part, DW_AT_bit_size)};
      (tag == DW_TAG_member ? record.members : record.bases).push_back(member);
      record.is_polymorphic |= tag == DW_TAG_inheritance && member.type->is_polymorphic;
    }
  }

  const Dwfl_Callbacks callbacks_{.find_debuginfo = find_no_debug_file,
                                  .section_address = LIBDW(dwfl_offline_section_address)};
  std::unique_ptr<Dwfl, void (*)(Dwfl*)> session_;
  Dwfl_Module* last_module_ = nullptr;
  bool is_indexed_ = false;
  const DebugType void_{.name = "void"};
  std::deque<DebugType> types_;
  std::map<const void*, DebugType*> by_entry_;
  std::map<const void*, std::vector<Dwarf_Die>> children_;
  std::map<std::string, std::string> headers_;  // Of globals.
  std::set<std::string> defined_;
};

DebugTypes::DebugTypes(const std::vector<std::string>& files)
    : reader_(std::make_unique<Reader>(files)) {}
DebugTypes::~DebugTypes() = default;

bool DebugTypes::has_debug_information() { return !reader_->units().empty(); }
bool DebugTypes::is_in_c(const DebugType& record) {
  return reader_->records_in_c.contains(&record);
}
std::vector<DataSymbol> DebugTypes::data_symbols() { return reader_->data_symbols(); }

std::vector<std::string> DebugTypes::record_names() {
  reader_->index();
  std::vector<std::string> names;
  for (const auto& [name, entry] : reader_->records) names.push_back(name);
  return names;
}

const DebugType* DebugTypes::record_named(const std::string& name) {
  reader_->index();
  const auto found = reader_->records.find(name);
  return found != reader_->records.end() ? &reader_->type_at(found->second) : nullptr;
}

std::vector<const DebugType*> DebugTypes::subclasses_of(const DebugType& base) {
  reader_->index();
  std::set<std::string> names;
  const auto [first, last] = reader_->direct_subclasses.equal_range(base.name);
  for (auto each = first; each != last; ++each) names.insert(each->second);
  std::vector<const DebugType*> all;
  const auto add = [&](const DebugType* type) {
    if (std::ranges::count(all, type) == 0) all.push_back(type);
  };
  for (const std::string& name : names) {
    const DebugType* subclass = record_named(name);
    std::ranges::for_each(subclasses_of(*subclass), add);
    add(subclass);
  }
  return all;
}

const std::vector<DebugGlobal>& DebugTypes::globals() {
  reader_->index();
  return reader_->globals;
}

const DebugType& DebugTypes::type_of(const DebugGlobal& global) {
  return reader_->type_at(entry_in(reader_->entries_of_globals[global.entry], DW_AT_type));
}

}  // namespace reprise
