#include <reprise/origin/program_map.hpp>

#include <reprise/debug/debug_types.hpp>

#include <algorithm>
#include <sstream>

namespace reprise {
namespace {

bool has_any_of(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

bool is_runtime_library(std::string_view path) {
  return has_any_of(path, {"/libc.so", "/libm.so", "/libmvec.so", "/ld-linux", "/libstdc++.",
                           "/libc++", "/libgcc_s.", "/libpthread", "/libreprise-preload."});
}

bool is_header_or_harness(std::string_view file) {
  return file.starts_with("/usr/include/") ||
         has_any_of(file, {"/include/c++/", "/lib/gcc/", "/lib/clang/", "/sysroot/usr/include/",
                           "/reprise/base/", "/reprise/state/", "/reprise/sim/", "/reprise/run/",
                           "/reprise/cli/", "/reprise/platform/", "/reprise/formats/",
                           "/reprise/harness.hpp"});
}

bool is_runtime_or_harness(std::string_view function) {
  constexpr std::string_view deduced_type = "decltype(auto) ";
  if (function.starts_with(deduced_type)) function.remove_prefix(deduced_type.size());
  const std::string_view name = function.substr(0, function.find_first_of("(<"));
  const bool is_a_simulation = has_any_of(name, {"reprise::world", "reprise::idle"});
  return name.starts_with('_') || name.starts_with("reprise_") || name == "main" ||
         (has_any_of(name, {"std::", "reprise::"}) && !is_a_simulation);
}

}  // namespace

ProgramMap::ProgramMap(std::string_view maps, BuildFiles& files) : files_(files) {
  std::istringstream lines{std::string(maps)};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    Mapping& mapping = mappings_.emplace_back();
    char dash = 0;
    std::string permissions;
    std::string ignored;
    std::uint64_t offset = 0;
    words >> std::hex >> mapping.start >> dash >> mapping.end >> permissions >> offset >> ignored >>
        ignored >> std::ws;
    std::getline(words, mapping.name);
    mapping.is_writable = permissions.find('w') != std::string::npos;
    const bool is_new = modules_.empty() || modules_.back().path != mapping.name;
    if (offset != 0 || !is_new || !mapping.name.starts_with('/') ||
        mapping.name.starts_with("/dev/"))
      continue;
    std::unique_ptr<DebugInfo>& info = files.programs[mapping.name];
    if (!info) info = std::make_unique<DebugInfo>(mapping.name);
    modules_.push_back({mapping.name, mapping.start - info->first_address(), info.get()});
  }
}

const ProgramMap::Mapping* ProgramMap::mapping_at(std::uint64_t address) const {
  const auto found = std::ranges::upper_bound(mappings_, address, {}, &Mapping::end);
  return found != mappings_.end() && found->start <= address ? &*found : nullptr;
}

const ProgramMap::Module* ProgramMap::module_at(std::uint64_t address) const {
  const auto found = std::ranges::find_if(modules_, [&](const Module& each) {
    return address - each.bias >= each.info->first_address() &&
           address - each.bias < each.info->end_address();
  });
  return found != modules_.end() ? &*found : nullptr;
}

std::optional<ProgramMap::Variable> ProgramMap::variable_at(std::uint64_t address) const {
  const Module* module = module_at(address);
  const Symbol* symbol = module ? module->info->symbol_at(address - module->bias) : nullptr;
  if (symbol == nullptr) return std::nullopt;
  // A compiler numbers its local statics and its copies of a function as it likes.
  if (symbol->plain_name.empty())
    symbol->plain_name = demangled(symbol->name.substr(0, symbol->name.find('.')));
  return Variable{symbol->plain_name, address - module->bias - symbol->address, symbol};
}

std::string ProgramMap::import_at(std::uint64_t slot) const {
  const Module* module = module_at(slot);
  return module != nullptr ? module->info->import_at(slot - module->bias) : "";
}

std::string ProgramMap::producer_at(std::uint64_t address) const {
  const Module* module = module_at(address);
  return module != nullptr ? module->info->producer_at(address - module->bias) : "";
}

std::span<const CodeLine> ProgramMap::lines_at(std::uint64_t address) {
  const auto [entry, is_new] = lines_.try_emplace(address);
  std::vector<CodeLine>& lines = entry->second;
  const Module* module = is_new ? module_at(address) : nullptr;
  if (module == nullptr || is_runtime_library(module->path)) return lines;
  lines = module->info->lines_at(address - module->bias);
  if (const std::optional<Variable> function = variable_at(address); function && lines.empty()) {
    const std::string name(function->name);
    const std::string file = std::filesystem::path(module->path).filename().string();
    if (!is_runtime_or_harness(name)) lines.push_back({{file, 0, name.substr(0, name.rfind('('))}});
  }
  std::erase_if(lines, [](const CodeLine& each) {
    return is_header_or_harness(each.place.file) || each.place.function == "main";
  });
  if (!lines.empty()) lines.back().place.is_inlined = false;
  return lines;
}

std::set<std::string> ProgramMap::sources() const {
  std::set<std::string> all;
  for (const Module& module : modules_) {
    if (is_runtime_library(module.path)) continue;
    for (const std::string& file : module.info->sources()) {
      if (!is_header_or_harness(file)) all.insert(file);
    }
  }
  return all;
}

std::vector<const CodeLine*> ProgramMap::lines_so_far() const {
  std::vector<const CodeLine*> all;
  for (const auto& [address, lines] : lines_) {
    for (const CodeLine& line : lines) all.push_back(&line);
  }
  return all;
}

const LinesWithCode* ProgramMap::lines_with_code(const std::string& file) const {
  for (const Module& module : modules_) {
    if (module.info->files().contains(file)) return &module.info->files().at(file);
  }
  return nullptr;
}

const ProgramMap::Module* ProgramMap::module_built_from(const std::string& file) const {
  const auto found = std::ranges::find_if(
      modules_, [&](const Module& each) { return each.info->sources().contains(file); });
  return found != modules_.end() ? &*found : nullptr;
}

bool ProgramMap::is_as_built(const std::string& file) const {
  const Module* module = module_built_from(file);
  return module != nullptr && reprise::is_as_built(file, module->path);
}

const SourceText& ProgramMap::source_text(const std::string& file) const {
  const auto [entry, is_new] = files_.texts.try_emplace(file);
  SourceText& text = entry->second;
  if (!is_new) return text;
  if (const auto& kept = files_.kept_sources; kept && file.starts_with(kept->folder)) {
    text = SourceText(kept->read(file.substr(kept->folder.size())));
  } else if (const Module* module = module_built_from(file)) {
    text = source_as_built(file, module->path, lines_with_code(file));
  }
  return text;
}

}  // namespace reprise
