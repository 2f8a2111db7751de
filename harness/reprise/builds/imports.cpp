#include <reprise/builds/imports.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/builds/imports_fused.hpp>
#include <reprise/builds/imports_symbols.hpp>
#include <reprise/platform/stopwatch.hpp>

#include <algorithm>
#include <set>
#include <sstream>

namespace reprise {
namespace {

/// The symbols that one object uses and does not define.
struct ObjectImports {
  std::string name;                  ///< The file, and the member if it is an archive.
  std::vector<std::string> symbols;  ///< Without the platform's decoration.
};

struct ImportList {
  std::vector<ObjectImports> objects;
  std::uint64_t symbol_count = 0;  ///< Of every kind, that `nm` listed.
};

void refuse_link_time_code(const std::filesystem::path& file) {
  const std::string bytes = read_file(file, limits::stored_file_bytes);
  // Anywhere, since an archive has many members, and Apple puts a wrapper round bitcode.
  if (bytes.find("BC\xC0\xDE\x35\x14") != std::string::npos ||
      bytes.find(".gnu.lto_.symtab") != std::string::npos) {
    throw Error(formatted("{}: link-time optimisation hides its calls; compile it with -fno-lto",
                          file.string()));
  }
}

// After the file's name come an address or blanks, a lone letter for the kind, and the symbol.
std::size_t place_of_kind(std::string_view line, std::size_t after) {
  for (std::size_t colon = line.find(':', after); colon != line.npos;
       colon = line.find(':', colon + 1)) {
    constexpr std::size_t shortest_address = 8;
    const std::size_t gap = line.find(' ', colon + 1 + shortest_address);
    const std::size_t place = line.find_first_not_of(' ', gap);
    if (place == line.npos || place + 2 >= line.size() || line[place + 1] != ' ') continue;
    if (line.find_first_not_of("0123456789abcdef -", colon + 1) >= place) return place;
  }
  return line.npos;
}

// Without -u, since for Mach-O that prints bare names.
ImportList ask_nm(CommandLine command, const std::filesystem::path& file) {
  const std::string name = file.string();
  command.insert(command.end(), {"-A", "-C", as_argument(file)});
  const Finished finished = run_process({command, {{"LC_ALL", "C"}}, {}});
  // Of a member that it cannot read, nm only warns.
  if (finished.status != 0 || finished.errors.find("not recognized") != std::string::npos) {
    throw Error(formatted("{}: {} cannot read it; for another target, give its own --nm\n{}", name,
                          command.front(), finished.errors));
  }
  ImportList list;
  bool is_program = false;
  bool has_shared_libc = false;
  std::istringstream lines(finished.output.whole());
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    const std::size_t place = place_of_kind(line, name.size());
    if (place == std::string::npos) continue;
    ++list.symbol_count;
    const char kind = line[place];
    const std::string symbol = line.substr(place + 2);
    is_program |= symbol == "_start" && kind == 'T';
    if (kind != 'U' && kind != 'w' && kind != 'v' && !symbol.starts_with("__imp_")) continue;
    const std::string object = line.substr(0, line.rfind(':', place));
    if (list.objects.empty() || list.objects.back().name != object)
      list.objects.push_back({object});
    const std::string& added = list.objects.back().symbols.emplace_back(undecorated(symbol));
    has_shared_libc |= added.ends_with("libc_start_main");
  }
  if (is_program && !has_shared_libc) {
    throw Error(
        formatted("{}: a statically linked program imports nothing; give its objects", name));
  }
  return list;
}

ImportList list_imports(const std::filesystem::path& file, const CommandLine& nm) {
  refuse_link_time_code(file);
  ImportList list = ask_nm(nm, file);
  if (list.symbol_count == 0 && read_file_start(file).starts_with("\x7f"
                                                                  "ELF")) {
    // A stripped shared library has only its dynamic symbols.
    CommandLine dynamic = nm;
    dynamic.emplace_back("-D");
    list = ask_nm(dynamic, file);
  }
  if (list.symbol_count > 0) return list;
  throw nothing_compared(formatted("{} lists no symbol of {}", nm.front(), file.string()));
}

bool is_allowed(const ImportsOptions& options, std::string_view name) {
  return std::find(options.allowed.begin(), options.allowed.end(), name) != options.allowed.end();
}

void judge_symbols(const std::string& file, const ImportsOptions& options, JudgedImports& judged) {
  const ImportList list = list_imports(file, options.nm);
  std::vector<CheckResult>& checks = judged.verdict.checks;
  for (const auto& [object, symbols] : list.objects) {
    judged.import_count += symbols.size();
    const std::string member = object.substr(object.rfind(':') + 1);
    std::set<std::string_view> reported;  // An object may use two forms of one symbol.
    for (const std::string& symbol : symbols) {
      const Hazard* hazard = hazard_of(symbol, symbols);
      if (hazard == nullptr || is_allowed(options, hazard->kind) || is_allowed(options, symbol) ||
          !reported.insert(symbol).second) {
        continue;
      }
      checks.push_back(
          {"imports", Outcome::failed, 1,
           formatted("{} uses {}: {}", member == file ? "it" : member, symbol, hazard->reason)});
      ++judged.varying_count;
    }
  }
  if (checks.empty()) checks.push_back({"imports", Outcome::passed, list.symbol_count});
}

void judge_instructions(const std::string& file, const ImportsOptions& options,
                        JudgedImports& judged) {
  const FusedSearch search =
      find_fused(file, options.objdump.empty() ? objdump_beside(options.nm) : options.objdump);
  std::vector<CheckResult>& checks = judged.verdict.checks;
  const std::uint64_t count_before = judged.varying_count;
  for (const auto& [member, function, mnemonic] : search.functions) {
    if (is_allowed(options, function)) continue;
    checks.push_back({"fused", Outcome::failed, 1,
                      formatted("{} has {} in {}: a fused multiply-add rounds once where other "
                                "builds round twice; link reprise::strict_fp",
                                member.empty() ? "it" : member, mnemonic, function)});
    ++judged.varying_count;
  }
  if (!search.why_incomplete.empty()) {
    checks.push_back({"fused", Outcome::skipped, 0,
                      search.why_incomplete + "; give an --objdump that knows its target"});
  } else if (judged.varying_count == count_before) {
    checks.push_back({"fused", Outcome::passed, search.instruction_count});
  }
}

}  // namespace

JudgedImports judge_imports(const std::string& file, const ImportsOptions& options) {
  const Stopwatch stopwatch;
  JudgedImports judged;
  judged.verdict.log = file;
  try {
    judge_symbols(file, options, judged);
    if (!is_allowed(options, "fused")) judge_instructions(file, options, judged);
  } catch (const Error& error) {
    judged.verdict.error = error.what();
  }
  judged.verdict.share_time(stopwatch.seconds());
  return judged;
}

}  // namespace reprise
