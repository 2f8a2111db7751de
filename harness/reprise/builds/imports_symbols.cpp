#include <reprise/builds/imports_symbols.hpp>

#include <reprise/base/format.hpp>

#include <algorithm>

namespace reprise {
namespace {

constexpr Hazard rounding_hazard{
    "libm", "its last bit differs between C libraries, and between processors"};
constexpr Hazard zero_sign_hazard{"libm", "given 0 and -0, it returns either"};
constexpr Hazard clock_hazard{"clocks", "it reads the clock or the time zone"};
constexpr Hazard random_hazard{"randomness", "its numbers do not come from the simulation's state"};
constexpr Hazard environment_hazard{"environment",
                                    "it reads the environment, which a replay does not have"};
constexpr Hazard opening_hazard{"files",
                                "it opens a file, and can read what a replay does not have"};
constexpr Hazard reading_hazard{"files",
                                "it reads a file or a folder, which a replay does not have"};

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

constexpr std::string_view environment_symbols =
    " getenv secure_getenv libc_secure_getenv getenv_s wgetenv wgetenv_s dupenv_s wdupenv_s environ"
    " wenviron p__environ p__wenviron get_environ get_wenviron NSGetEnviron searchenv wsearchenv"
    " getcwd wgetcwd getwd get_current_dir_name std_fs_get_current_path std_fs_get_temp_path ";
constexpr std::string_view opening_functions =
    " open openat fopen freopen fopen_s freopen_s wopen sopen wsopen sopen_s wsopen_s "
    "sopen_dispatch"
    " wsopen_dispatch wfopen wfopen_s wfreopen wfreopen_s fsopen wfsopen popen wpopen CreateFile2"
    " OpenFile ";
constexpr std::string_view reading_symbols =
    " read pread readv preadv fread fread_s fgets fgetws fgetc fgetwc getc getwc getchar getwchar"
    " getline getdelim uflow scanf vscanf fscanf vfscanf wscanf fwscanf fscanf_s"
    " stdio_common_vfscanf stdio_common_vfwscanf stdin stdinp ReadFile ReadFileEx"
    " stat lstat fstat fstatat statx xstat lxstat fxstat fxstatat wstat statfs statvfs access"
    " faccessat eaccess euidaccess access_s waccess waccess_s readlink readlinkat realpath"
    " canonicalize_file_name GetFileSize GetFileSizeEx GetFileTime GetFileInformationByHandle"
    " opendir fdopendir wopendir readdir readdir_r readdir64_r wreaddir scandir scandirat getdents"
    " glob ftw nftw fts_open fts64_open findfirst findnext wfindfirst wfindnext"
    // What MSVC's std::filesystem calls.
    " std_fs_get_stats std_fs_open_handle std_fs_directory_iterator_open std_fs_equivalent"
    " std_fs_directory_iterator_advance std_fs_get_file_id std_fs_space ";

// Windows has each of these twice, ending in A and in W.
constexpr std::string_view windows_environment_functions =
    " GetEnvironmentVariable GetEnvironmentStrings ExpandEnvironmentStrings GetCurrentDirectory"
    " GetTempPath ";
constexpr std::string_view windows_opening_functions = " CreateFile ";
constexpr std::string_view windows_reading_functions =
    " FindFirstFile FindFirstFileEx FindNextFile GetFileAttributes GetFileAttributesEx"
    " PathFileExists PathIsDirectory GetPrivateProfileString GetPrivateProfileInt ";

// In std::filesystem. Its inline functions, such as exists, call these.
constexpr std::string_view filesystem_environment_functions =
    " current_path temp_directory_path absolute ";
constexpr std::string_view filesystem_reading_functions =
    " status symlink_status file_size last_write_time hard_link_count is_empty fs_is_empty space"
    " equivalent canonical weakly_canonical relative proximate read_symlink do_refresh"
    " directory_iterator recursive_directory_iterator ";

// These have forms such as stat64 and _stat64i32. A game's own read32 or rand64 is no such form.
constexpr std::string_view sized_functions =
    " open openat fopen freopen pread preadv stat lstat fstat fstatat xstat lxstat fxstat fxstatat"
    " wstat statfs statvfs readdir scandir scandirat getdents glob ftw nftw findfirst findnext"
    " wfindfirst wfindnext time clock_gettime gettimeofday timespec_get localtime mktime"
    " GetTickCount ";

bool is_listed(std::string_view list, std::string_view name) {
  return list.find(formatted(" {} ", name)) != std::string_view::npos;
}

bool is_listed_in_any_width(std::string_view list, std::string_view name) {
  const bool has_suffix = name.ends_with('f') || name.ends_with('l');
  return is_listed(list, name) || (has_suffix && is_listed(list, name.substr(0, name.size() - 1)));
}

bool is_listed_for_windows(std::string_view list, std::string_view name) {
  if (name.ends_with('A') || name.ends_with('W')) name.remove_suffix(1);
  return is_listed(list, name);
}

bool mentions(std::string_view symbol, std::string_view part) {
  return symbol.find(part) != std::string_view::npos;
}

std::string_view without_size(std::string_view name) {
  for (const std::string_view size :
       {"64_time64", "_time64", "64i32", "32i64", "i64", "64", "32"}) {
    if (!name.ends_with(size)) continue;
    const std::string_view stem = name.substr(0, name.size() - size.size());
    const bool is_libm = stem.ends_with('f') && (is_listed_in_any_width(rounded_functions, stem) ||
                                                 is_listed_in_any_width(zero_sign_functions, stem));
    if (is_libm || is_listed(sized_functions, stem)) return stem;
  }
  return name;
}

// Of std::__1::__fs::filesystem::__status(path const&), this is "status".
std::string_view unqualified_name(std::string_view symbol) {
  symbol = symbol.substr(0, symbol.find_first_of("(["));
  symbol.remove_prefix(symbol.rfind(':') + 1);
  while (symbol.starts_with('_')) symbol.remove_prefix(1);
  return symbol;
}

// An inlined std::ofstream opens its file by the same call as a std::ifstream.
bool only_writes_streams(std::span<const std::string> symbols) {
  const auto uses = [&](std::string_view type) {
    return std::any_of(symbols.begin(), symbols.end(), [&](const std::string& symbol) {
      return mentions(symbol, "std::") && mentions(symbol, type);
    });
  };
  return uses("basic_ofstream<") && !uses("basic_ifstream<") && !uses("basic_fstream<") &&
         !uses("istream");
}

const Hazard* hazard_in_standard_library(std::string_view symbol,
                                         std::span<const std::string> siblings) {
  if (symbol.ends_with("_clock::now()")) return &clock_hazard;
  if (mentions(symbol, "::random_device::")) return &random_hazard;
  const std::string_view scope = symbol.substr(0, symbol.find('('));
  const std::string_view name = unqualified_name(symbol);
  if (name == "cin" || name == "wcin") return &reading_hazard;
  if (mentions(scope, "::filesystem::")) {
    if (is_listed(filesystem_environment_functions, name)) return &environment_hazard;
    return is_listed(filesystem_reading_functions, name) ? &reading_hazard : nullptr;
  }
  const bool has_arguments = !symbol.ends_with("()") && !symbol.ends_with("&&)");
  if (name != "open" && !(is_listed(" basic_ifstream basic_fstream ", name) && has_arguments)) {
    return nullptr;
  }
  if (mentions(scope, "::basic_ifstream<")) return &reading_hazard;
  if (mentions(scope, "::basic_fstream<")) return &opening_hazard;
  const bool may_read = mentions(scope, "::basic_filebuf<") && !only_writes_streams(siblings);
  return may_read ? &opening_hazard : nullptr;
}

}  // namespace

// sin@GLIBC_2.2.5, __imp_sin, _sin$UNIX2003, __sin_finite and the vector form _ZGVdN4v_sin are all
// sin. Apple's compilers turn a sin and a cos into __sincos_stret. _FORTIFY_SOURCE makes __read_chk
// and __open64_2.
std::string undecorated(std::string_view symbol) {
  symbol = symbol.substr(0, symbol.find_first_of("@$"));
  if (symbol.starts_with("_ZGV")) symbol.remove_prefix(symbol.rfind('_'));
  if (symbol.starts_with("__imp_")) symbol.remove_prefix(std::string_view("__imp_").size());
  if (symbol.starts_with("__open") && symbol.ends_with("_2")) symbol.remove_suffix(2);
  while (symbol.starts_with('_')) symbol.remove_prefix(1);
  for (const std::string_view prefix : {"isoc99_", "isoc23_", "mingw_", "IO_"}) {
    if (symbol.starts_with(prefix)) symbol.remove_prefix(prefix.size());
  }
  for (const std::string_view suffix : {"_finite", "_stret", "_chk", "_unlocked", "_nolock"}) {
    if (symbol.ends_with(suffix)) symbol.remove_suffix(suffix.size());
  }
  return std::string(without_size(symbol));
}

const Hazard* hazard_of(std::string_view symbol, std::span<const std::string> siblings) {
  // Every file stream of MSVC's opens through this. Its name has a return type, or is mangled.
  if (mentions(symbol, "std::_Fiopen(") || symbol == "?_Fiopen") return &opening_hazard;
  if (symbol.starts_with("std::")) return hazard_in_standard_library(symbol, siblings);
  if (is_listed_in_any_width(rounded_functions, symbol)) return &rounding_hazard;
  if (is_listed_in_any_width(zero_sign_functions, symbol)) return &zero_sign_hazard;
  if (is_listed(clock_functions, symbol)) return &clock_hazard;
  if (is_listed(random_functions, symbol)) return &random_hazard;
  const auto is_in = [&](std::string_view list, std::string_view windows_list) {
    return is_listed(list, symbol) || is_listed_for_windows(windows_list, symbol);
  };
  if (is_in(environment_symbols, windows_environment_functions)) return &environment_hazard;
  if (is_in(opening_functions, windows_opening_functions)) return &opening_hazard;
  return is_in(reading_symbols, windows_reading_functions) ? &reading_hazard : nullptr;
}

}  // namespace reprise
