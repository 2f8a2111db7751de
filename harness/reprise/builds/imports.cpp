#include <reprise/builds/imports.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/platform/stopwatch.hpp>

#include <algorithm>
#include <sstream>

namespace reprise {
namespace {

// Each also stands for its float and long double forms. sqrt, floor, fmod and the like are exact.
constexpr std::string_view rounded_functions =
    " sin cos tan sincos asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1"
    " log log2 log10 log1p pow cbrt hypot erf erfc lgamma tgamma j0 j1 jn y0 y1 yn fma cabs carg"
    " cexp clog cpow csqrt csin ccos ctan sinpi cospi tanpi sincospi lgamma_r lgammaf_r ";
constexpr std::string_view zero_sign_functions = " fmin fmax ";
constexpr std::string_view clock_functions =
    " time clock clock_gettime gettimeofday timespec_get times localtime localtime_r mktime"
    " GetTickCount QueryPerformanceCounter GetSystemTimeAsFileTime timeGetTime mach_absolute_time"
    " mach_continuous_time clock_gettime_nsec_np CFAbsoluteTimeGetCurrent emscripten_get_now ";
constexpr std::string_view random_functions =
    " rand rand_r rand_s srand random srandom random_r drand48 erand48 lrand48 nrand48 mrand48"
    " jrand48 srand48 arc4random arc4random_buf arc4random_uniform getrandom getentropy ";

bool is_listed(std::string_view list, std::string_view name) {
  return list.find(formatted(" {} ", name)) != std::string_view::npos;
}

bool is_listed_in_any_width(std::string_view list, std::string_view name) {
  const bool has_suffix = name.ends_with('f') || name.ends_with('l');
  return is_listed(list, name) || (has_suffix && is_listed(list, name.substr(0, name.size() - 1)));
}

// sin@GLIBC_2.2.5, __imp_sin, _sin$UNIX2003, __sin_finite and the vector form _ZGVdN4v_sin are all
// sin. Apple's compilers turn a sin and a cos into __sincos_stret.
std::string undecorated(std::string_view symbol) {
  symbol = symbol.substr(0, symbol.find_first_of("@$"));
  if (symbol.starts_with("_ZGV")) symbol.remove_prefix(symbol.rfind('_'));
  if (symbol.starts_with("__imp_")) symbol.remove_prefix(std::string_view("__imp_").size());
  while (symbol.starts_with('_')) symbol.remove_prefix(1);
  for (const std::string_view suffix : {"_finite", "_stret", "64"}) {
    if (symbol.ends_with(suffix)) symbol.remove_suffix(suffix.size());
  }
  return std::string(symbol);
}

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
  std::istringstream lines(finished.output.whole());
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    const std::size_t place = place_of_kind(line, name.size());
    if (place == std::string::npos) continue;
    ++list.symbol_count;
    const char kind = line[place];
    const std::string symbol = line.substr(place + 2);
    is_program |= symbol == "_start" && kind == 'T';
    if (kind == 'U' || kind == 'w' || symbol.starts_with("__imp_")) {
      list.imports.push_back({line.substr(0, line.rfind(':', place)), undecorated(symbol)});
    }
  }
  const bool is_whole =
      std::none_of(list.imports.begin(), list.imports.end(),
                   [](const Import& each) { return each.symbol.ends_with("libc_start_main"); });
  if (is_program && is_whole) {
    throw Error(
        formatted("{}: a statically linked program imports nothing; give its objects", name));
  }
  return list;
}

}  // namespace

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

std::string_view why_varying(std::string_view symbol) {
  if (is_listed_in_any_width(rounded_functions, symbol)) {
    return "its last bit differs between C libraries, and between processors";
  }
  if (is_listed_in_any_width(zero_sign_functions, symbol)) {
    return "given 0 and -0, it returns either";
  }
  const bool is_standard = symbol.starts_with("std::");
  if (is_listed(clock_functions, symbol) || (is_standard && symbol.ends_with("_clock::now()"))) {
    return "it reads the clock or the time zone";
  }
  if (is_listed(random_functions, symbol) ||
      (is_standard && symbol.find("::random_device::") != std::string_view::npos)) {
    return "its numbers do not come from the simulation's state";
  }
  return {};
}

JudgedImports judge_imports(const std::string& file, const CommandLine& nm,
                            std::span<const std::string> allowed) {
  const Stopwatch stopwatch;
  JudgedImports judged;
  Verdict& verdict = judged.verdict;
  verdict.log = file;
  try {
    const auto [imports, symbol_count] = list_imports(file, nm);
    judged.import_count = imports.size();
    for (const Import& each : imports) {
      const std::string_view reason = why_varying(each.symbol);
      if (reason.empty() || std::count(allowed.begin(), allowed.end(), each.symbol)) continue;
      const std::string member = each.object.substr(each.object.rfind(':') + 1);
      verdict.checks.push_back(
          {"imports", Outcome::failed, 1,
           formatted("{} uses {}: {}", member == file ? "it" : member, each.symbol, reason)});
      ++judged.varying_count;
    }
    if (verdict.checks.empty()) {
      verdict.checks.push_back({"imports", Outcome::passed, symbol_count});
    }
  } catch (const Error& error) {
    verdict.error = error.what();
  }
  verdict.share_time(stopwatch.seconds());
  return judged;
}

}  // namespace reprise
