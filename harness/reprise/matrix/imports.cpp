#include <reprise/matrix/imports.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>

#include <sstream>

namespace reprise {
namespace {

// Each also stands for its float and long double forms. sqrt, floor, fmod and the like are exact.
constexpr std::string_view rounded_functions =
    " sin cos tan sincos asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1"
    " log log2 log10 log1p pow cbrt hypot erf erfc lgamma tgamma j0 j1 jn y0 y1 yn fma cabs carg"
    " cexp clog cpow csqrt csin ccos ctan ";
constexpr std::string_view zero_sign_functions = " fmin fmax ";
constexpr std::string_view clock_functions =
    " time clock clock_gettime gettimeofday timespec_get times localtime localtime_r mktime"
    " GetTickCount QueryPerformanceCounter GetSystemTimeAsFileTime timeGetTime mach_absolute_time"
    " emscripten_get_now ";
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

// sin@GLIBC_2.2.5, __imp_sin, _sin, __sin_finite and the vector form _ZGVdN4v_sin are all sin.
std::string undecorated(std::string_view symbol) {
  symbol = symbol.substr(0, symbol.find('@'));
  if (symbol.starts_with("_ZGV")) symbol.remove_prefix(symbol.rfind('_'));
  if (symbol.starts_with("__imp_")) symbol.remove_prefix(std::string_view("__imp_").size());
  while (symbol.starts_with('_')) symbol.remove_prefix(1);
  for (const std::string_view suffix : {"_finite", "64"}) {
    if (symbol.ends_with(suffix)) symbol.remove_suffix(suffix.size());
  }
  return std::string(symbol);
}

void refuse_link_time_code(const std::filesystem::path& file) {
  const std::string bytes = read_file(file, limits::stored_file_bytes);
  const std::string bitcode = "BC\xC0\xDE";
  // In an archive, each member's header ends with a backquote and a newline.
  if (bytes.starts_with(bitcode) || bytes.find("`\n" + bitcode) != std::string::npos ||
      bytes.find(".gnu.lto_.symtab") != std::string::npos) {
    throw Error(formatted("{}: link-time optimisation hides its calls; compile it with -fno-lto",
                          file.string()));
  }
}

std::vector<Import> ask_nm(CommandLine command, const std::filesystem::path& file) {
  const std::string name = file.string();
  command.insert(command.end(), {"-A", "-C", "-u", name.starts_with('-') ? "./" + name : name});
  const Finished finished = run_process({command, {{"LC_ALL", "C"}}, {}});
  // Of a member that it cannot read, nm only warns.
  if (finished.status != 0 || finished.errors.find("not recognized") != std::string::npos) {
    throw Error(formatted("{}: {} cannot read it; for another target, give its own --nm\n{}", name,
                          command.front(), finished.errors));
  }
  std::vector<Import> imports;
  std::istringstream lines(finished.output);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t kind = line.rfind(" U ");
    if (kind == std::string::npos) continue;
    imports.push_back({line.substr(0, line.rfind(':', kind)), undecorated(line.substr(kind + 3))});
  }
  return imports;
}

}  // namespace

std::vector<Import> list_imports(const std::filesystem::path& file, const CommandLine& nm) {
  refuse_link_time_code(file);
  std::vector<Import> imports = ask_nm(nm, file);
  if (!imports.empty() || file.filename().string().find(".so") == std::string::npos) return imports;
  // A stripped shared library has only its dynamic symbols.
  CommandLine dynamic = nm;
  dynamic.emplace_back("-D");
  return ask_nm(dynamic, file);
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

}  // namespace reprise
