#include <reprise/origin/debug_info.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/debug/libdw.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <set>

namespace reprise {
namespace {

template <class Visit>
void each_range(Dwarf_Die& entry, Visit visit) {
  Dwarf_Addr base = 0;
  Dwarf_Addr start = 0;
  Dwarf_Addr end = 0;
  for (std::ptrdiff_t at = 0; (at = LIBDW(dwarf_ranges)(&entry, at, &base, &start, &end)) > 0;) {
    // The linker moves the code that it discards to address zero.
    if (start != 0 && start < end) visit(start, end);
  }
}

// Finds the value that was last given to an address.
template <class Value>
class AddressMap {
 public:
  void assign(std::uint64_t start, std::uint64_t end, Value value) {
    const Value after = at(end);
    starts_.erase(starts_.lower_bound(start), starts_.lower_bound(end));
    starts_[start] = value;
    starts_[end] = after;
  }
  Value at(std::uint64_t address) const {
    const auto after = starts_.upper_bound(address);
    return after == starts_.begin() ? Value{} : std::prev(after)->second;
  }

 private:
  std::map<std::uint64_t, Value> starts_;
};

// One compiled source file.
class DebugUnit {
 public:
  explicit DebugUnit(Dwarf_Die entry) : entry_(entry) {}

  std::string producer() { return text_in(entry_, DW_AT_producer); }

  void add_sources(std::set<std::string>& sources) {
    for (std::size_t i = 0, count = read_files(); i < count; ++i)
      sources.insert(path_of(LIBDW(dwarf_filesrc)(files_, i, nullptr, nullptr)));
  }

  std::vector<CodeLine> lines_at(std::uint64_t address,
                                 std::map<std::string, LinesWithCode>& files) {
    if (!std::exchange(is_read_, true)) {
      read_files();
      read_rows(files);
      read_scopes(entry_, 0);
    }
    const auto after = rows_.upper_bound(address);
    if (after == rows_.begin() || std::prev(after)->second.file == nullptr) return {};
    const auto& [start, row] = *std::prev(after);
    SourceLine place{path_of(row.file), row.line};
    std::vector<CodeLine> lines;
    for (std::size_t scope = scope_at_.at(start); scope != 0; scope = scopes_[scope].outer) {
      Dwarf_Die& entry = scopes_[scope].entry;
      place.function = text_in(entry, DW_AT_name);
      place.is_inlined = LIBDW(dwarf_tag)(&entry) == DW_TAG_inlined_subroutine;
      lines.push_back({place, number_in(entry, DW_AT_decl_line)});
      if (!place.is_inlined) break;
      place = caller_of(entry);
    }
    if (lines.empty()) lines.push_back({place});
    return lines;
  }

 private:
  struct Row {
    const char* file = nullptr;  // Null after the end of some code.
    std::uint32_t line = 0;
  };
  struct Scope {
    Dwarf_Die entry;
    std::size_t outer;
  };

  std::size_t read_files() {
    folder_ = text_in(entry_, DW_AT_comp_dir);
    std::size_t count = 0;
    LIBDW(dwarf_getsrcfiles)(&entry_, &files_, &count);
    return count;
  }

  const std::string& path_of(const char* file) {
    std::string& path = paths_[file];
    if (path.empty() && file != nullptr) path = (folder_ / file).lexically_normal().string();
    return path;
  }

  SourceLine caller_of(Dwarf_Die& inlined) {
    const char* file =
        LIBDW(dwarf_filesrc)(files_, number_in(inlined, DW_AT_call_file), nullptr, nullptr);
    return {path_of(file), number_in(inlined, DW_AT_call_line)};
  }

  void read_rows(std::map<std::string, LinesWithCode>& files) {
    Dwarf_Lines* lines = nullptr;
    std::size_t count = 0;
    if (LIBDW(dwarf_getsrclines)(&entry_, &lines, &count) != 0) return;
    std::map<std::pair<const char*, std::uint32_t>, std::set<int>> columns;
    for (std::size_t i = 0; i < count; ++i) {
      Dwarf_Line* each = LIBDW(dwarf_onesrcline)(lines, i);
      Dwarf_Addr address = 0;
      int line = 0;
      int column = 0;
      bool is_end = false;
      LIBDW(dwarf_lineaddr)(each, &address);
      LIBDW(dwarf_lineno)(each, &line);
      LIBDW(dwarf_linecol)(each, &column);
      LIBDW(dwarf_lineendsequence)(each, &is_end);
      if (is_end) rows_.try_emplace(address);
      // clang gives no line to code that it has merged. The line before is the best guess.
      if (is_end || line == 0) continue;
      const Row row{LIBDW(dwarf_linesrc)(each, nullptr, nullptr), static_cast<std::uint32_t>(line)};
      rows_[address] = row;
      columns[{row.file, row.line}].insert(column);
    }
    for (auto& [row, used] : columns) files[path_of(row.first)][row.second] = std::move(used);
  }

  void read_scopes(Dwarf_Die& parent, std::size_t outer) {
    Dwarf_Die entry;
    if (LIBDW(dwarf_child)(&parent, &entry) != 0) return;
    do {
      const int tag = LIBDW(dwarf_tag)(&entry);
      std::size_t scope = outer;
      if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) {
        each_range(entry, [&](std::uint64_t start, std::uint64_t end) {
          if (scope == outer) scopes_.push_back({entry, outer});
          scope = scopes_.size() - 1;
          scope_at_.assign(start, end, scope);
        });
      }
      read_scopes(entry, scope);
    } while (LIBDW(dwarf_siblingof)(&entry, &entry) == 0);
  }

  Dwarf_Die entry_;
  bool is_read_ = false;
  std::filesystem::path folder_;
  Dwarf_Files* files_ = nullptr;
  std::map<const char*, std::string> paths_;
  std::map<std::uint64_t, Row> rows_;
  std::vector<Scope> scopes_{1};
  AddressMap<std::size_t> scope_at_;
};

}  // namespace

struct DebugInfo::Contents {
  int file = -1;
  Elf* elf = nullptr;
  Dwarf* dwarf = nullptr;
  std::uint64_t first_address = ~std::uint64_t{0};
  std::uint64_t end_address = 0;
  std::vector<std::unique_ptr<DebugUnit>> units;
  AddressMap<DebugUnit*> unit_at;
  std::map<std::string, LinesWithCode> files;
  std::set<std::string> sources;
  std::map<std::uint64_t, Symbol> symbols;
  std::map<std::uint64_t, std::string> imports;

  void read_segments() {
    GElf_Phdr segment;
    for (int i = 0; LIBDW(gelf_getphdr)(elf, i, &segment) != nullptr; ++i) {
      if (segment.p_type != PT_LOAD) continue;
      first_address = std::min(first_address, segment.p_vaddr - segment.p_offset);
      end_address = std::max(end_address, segment.p_vaddr + segment.p_memsz);
    }
  }

  std::optional<Symbol> symbol_in(Elf_Scn* table, std::size_t index) const {
    GElf_Shdr header;
    GElf_Sym symbol;
    if (LIBDW(gelf_getshdr)(table, &header) == nullptr ||
        LIBDW(gelf_getsym)(LIBDW(elf_getdata)(table, nullptr), static_cast<int>(index), &symbol) ==
            nullptr) {
      return std::nullopt;
    }
    const char* name = LIBDW(elf_strptr)(elf, header.sh_link, symbol.st_name);
    const bool has_address = GELF_ST_TYPE(symbol.st_info) != STT_TLS;
    return Symbol{symbol.st_value, has_address ? symbol.st_size : 0, name != nullptr ? name : ""};
  }

  void read_section(Elf_Scn* section) {
    GElf_Shdr header;
    if (LIBDW(gelf_getshdr)(section, &header) == nullptr) return;
    if (header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM) {
      for (std::size_t i = 0; const std::optional<Symbol> symbol = symbol_in(section, i); ++i) {
        if (symbol->size > 0) symbols.try_emplace(symbol->address, *symbol);
      }
    }
    if (header.sh_type != SHT_RELA) return;
    Elf_Data* data = LIBDW(elf_getdata)(section, nullptr);
    Elf_Scn* table = LIBDW(elf_getscn)(elf, header.sh_link);
    GElf_Rela slot;
    for (int i = 0; LIBDW(gelf_getrela)(data, i, &slot) != nullptr; ++i) {
      if (GELF_R_SYM(slot.r_info) == 0) continue;
      if (const auto symbol = symbol_in(table, GELF_R_SYM(slot.r_info)))
        imports[slot.r_offset] = symbol->name;
    }
  }

  // clang writes no index of addresses, so libdw's own search for a unit finds none of its.
  void read_units() {
    Dwarf_CU* unit = nullptr;
    Dwarf_Die entry;
    while (LIBDW(dwarf_get_units)(dwarf, unit, &unit, nullptr, nullptr, &entry, nullptr) == 0) {
      DebugUnit* const added = units.emplace_back(std::make_unique<DebugUnit>(entry)).get();
      each_range(entry, [&](auto start, auto end) { unit_at.assign(start, end, added); });
    }
  }
};

DebugInfo::DebugInfo(const std::filesystem::path& file) : contents_(std::make_unique<Contents>()) {
  LIBDW(elf_version)(EV_CURRENT);
  Contents& all = *contents_;
  all.file = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  all.elf = LIBDW(elf_begin)(all.file, ELF_C_READ_MMAP, nullptr);
  if (all.elf == nullptr) return;
  all.read_segments();
  for (Elf_Scn* each = nullptr; (each = LIBDW(elf_nextscn)(all.elf, each)) != nullptr;)
    all.read_section(each);
  all.dwarf = LIBDW(dwarf_begin_elf)(all.elf, DWARF_C_READ, nullptr);
  if (all.dwarf != nullptr) all.read_units();
}

DebugInfo::~DebugInfo() {
  LIBDW(dwarf_end)(contents_->dwarf);
  LIBDW(elf_end)(contents_->elf);
  close(contents_->file);
}

std::uint64_t DebugInfo::first_address() const { return contents_->first_address; }
std::uint64_t DebugInfo::end_address() const { return contents_->end_address; }

std::vector<CodeLine> DebugInfo::lines_at(std::uint64_t address) {
  DebugUnit* const unit = contents_->unit_at.at(address);
  return unit != nullptr ? unit->lines_at(address, contents_->files) : std::vector<CodeLine>{};
}

const std::map<std::string, LinesWithCode>& DebugInfo::files() const { return contents_->files; }

const std::set<std::string>& DebugInfo::sources() {
  if (contents_->sources.empty()) {
    for (const auto& unit : contents_->units) unit->add_sources(contents_->sources);
  }
  return contents_->sources;
}

std::string DebugInfo::producer_at(std::uint64_t address) {
  DebugUnit* const unit = contents_->unit_at.at(address);
  return unit != nullptr ? unit->producer() : "";
}

const Symbol* DebugInfo::symbol_at(std::uint64_t address) const {
  const auto after = contents_->symbols.upper_bound(address);
  if (after == contents_->symbols.begin()) return nullptr;
  const Symbol& symbol = std::prev(after)->second;
  return address - symbol.address < symbol.size ? &symbol : nullptr;
}

std::string DebugInfo::import_at(std::uint64_t slot) const {
  const auto found = contents_->imports.find(slot);
  return found != contents_->imports.end() ? found->second : "";
}

}  // namespace reprise
