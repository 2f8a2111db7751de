#include <reprise/debug/live_globals.hpp>

#include <reprise/base/error.hpp>

#ifdef __linux__
#include <link.h>
#endif

#include <algorithm>
#include <cstring>

namespace reprise {
namespace {

struct WritableSegment {
  std::string file;
  std::uintptr_t bias;
  std::uint64_t begin;
  std::uint64_t end;
};

std::vector<WritableSegment> writable_segments() {
  std::vector<WritableSegment> segments;
#ifdef __linux__
  const auto add = [](dl_phdr_info* library, std::size_t, void* list) {
    for (const auto& part : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
      if (part.p_type != PT_LOAD || (part.p_flags & PF_W) == 0) continue;
      static_cast<std::vector<WritableSegment>*>(list)->push_back(
          {*library->dlpi_name != 0 ? library->dlpi_name : "/proc/self/exe", library->dlpi_addr,
           part.p_vaddr, part.p_vaddr + part.p_memsz});
    }
    return 0;
  };
  dl_iterate_phdr(add, &segments);
#endif
  std::erase_if(segments, [](const WritableSegment& each) {
    const std::string name = std::filesystem::path(each.file).filename().string();
    return each.file.starts_with("/lib") || each.file.starts_with("/usr/lib") ||
           name.starts_with("libstdc++") || name.starts_with("libc++") ||
           name.starts_with("libgcc_s");
  });
  return segments;
}

// By its mangled name, which spares demangling thousands.
bool is_the_games(std::string_view symbol) {
  if (!symbol.starts_with("_Z"))
    return !symbol.starts_with("__") && !symbol.starts_with("reprise_") &&
           !symbol.starts_with("DW.") && symbol.find('@') == std::string_view::npos;
  if (symbol.starts_with("_ZT") || symbol.starts_with("_ZG")) return false;  // Tables and guards.
  symbol.remove_prefix(std::min(symbol.find_first_not_of("_ZNKL"), symbol.size()));
  return std::ranges::none_of(
      std::array{"7reprise", "St", "5boost", "3CLI", "3fmt", "9__gnu_cxx", "10__cxxabiv"},
      [&](const char* start) { return symbol.starts_with(start); });
}

using PartsByName = std::map<std::string, ChangedPart>;

void add_changes(const DebugType* type, const std::string& name, std::span<char> now,
                 const char* before, PartsByName& parts) {
  using Kind = DebugType::Kind;
  if (std::memcmp(now.data(), before, now.size()) == 0) return;
  const auto add_inner = [&](const DebugType& inner, const std::string& inner_name,
                             std::uint64_t offset) {
    if (offset + inner.size > now.size()) return;
    const auto start = static_cast<std::size_t>(offset);
    add_changes(&inner, inner_name, now.subspan(start, static_cast<std::size_t>(inner.size)),
                before + start, parts);
  };
  const bool is_record = type != nullptr && type->kind == Kind::record;
  if (type != nullptr && type->kind == Kind::array && type->target->size > 0 &&
      (type->target->kind == Kind::record || type->target->kind == Kind::array)) {
    const std::string elements = name + "[]";
    for (std::uint64_t offset = 0; offset < now.size(); offset += type->target->size)
      add_inner(*type->target, elements, offset);
  } else if (is_record && type->name.starts_with("std::array<") && type->members.size() == 1) {
    add_inner(*type->members[0].type, name, 0);
  } else if (is_record && type->is_complete && !type->name.starts_with("std::") &&
             std::ranges::none_of(type->members, &DebugMember::is_bit_field)) {
    for (const DebugMember& base : type->bases) add_inner(*base.type, name, base.offset);
    for (const DebugMember& member : type->members)
      add_inner(*member.type, member.name.empty() ? name : name + '.' + member.name, member.offset);
  } else {
    ChangedPart& part = parts[name];
    part.name = name;
    part.pieces.emplace_back(now.data(), std::string_view(before, now.size()));
  }
}

}  // namespace

LiveGlobals::LiveGlobals() {
  constexpr std::uint64_t most_bytes = 256 << 20;
  std::uint64_t bytes = 0;
  for (const auto& [file, bias, begin, end] : writable_segments()) {
    if (!std::filesystem::exists(file)) continue;  // A plug-in may be loaded from a copy.
    DebugTypes& debug = *files_.emplace_back(std::make_unique<DebugTypes>(std::vector{file}));
    for (DataSymbol& symbol : debug.data_symbols()) {
      if (symbol.address < begin || symbol.address + symbol.size > end ||
          !is_the_games(symbol.name))
        continue;
      has_all_ = (bytes += symbol.size) <= most_bytes;
      if (!has_all_) return;
      const std::uintptr_t number = bias + static_cast<std::uintptr_t>(symbol.address);
      // NOLINTNEXTLINE(performance-no-int-to-ptr): a symbol table has numbers.
      char* const address = reinterpret_cast<char*>(number);
      variables_.push_back(
          {std::move(symbol.name), {address, static_cast<std::size_t>(symbol.size)}, &debug});
    }
  }
  take_copy();
}

void LiveGlobals::take_copy() {
  for (Variable& each : variables_) each.copy.assign(each.bytes.begin(), each.bytes.end());
}

std::vector<ChangedPart> LiveGlobals::changed_parts() {
  std::vector<ChangedPart> all;
  for (const Variable& each : variables_) {
    if (each.copy == std::string_view(each.bytes.data(), each.bytes.size())) continue;
    // A compiler numbers the statics of functions in C.
    const std::size_t end = each.symbol.find_last_not_of("0123456789");
    const std::string name =
        demangled(each.symbol[end] == '.' ? each.symbol.substr(0, end) : each.symbol);
    const DebugType* type = nullptr;
    for (const DebugGlobal& global : each.bytes.size() > 4 ? std::span(each.debug->globals())
                                                           : std::span<const DebugGlobal>()) {
      if (global.name == name && each.debug->type_of(global).size == each.bytes.size())
        type = &each.debug->type_of(global);
    }
    PartsByName parts;
    add_changes(type, name, each.bytes, each.copy.data(), parts);
    for (auto& [part_name, part] : parts) all.push_back(std::move(part));
  }
  return all;
}

}  // namespace reprise
