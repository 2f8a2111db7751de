#include <reprise/platform/own_program.hpp>

#include <filesystem>

#if defined(__linux__)
#include <sys/auxv.h>
#elif !defined(__EMSCRIPTEN__)
#define BOOST_DLL_USE_STD_FS
#include <boost/dll/runtime_symbol_info.hpp>
#endif

namespace reprise {

#if defined(__linux__)

// On Linux Boost.DLL reads /proc, which a chroot or a sandbox may lack.
namespace {

std::string executed_file() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): getauxval gives every value as an integer.
  const std::filesystem::path name = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  std::error_code shows_when_it_is_started;
  return std::filesystem::weakly_canonical(name, shows_when_it_is_started).string();
}

// The name may be relative, so it is resolved before any of the game's code can change folder.
[[gnu::init_priority(101)]] const std::string file_at_start = executed_file();

}  // namespace

std::string own_program(const char*) { return file_at_start; }

#elif defined(__EMSCRIPTEN__)

// Node gives the script's whole path.
std::string own_program(const char* argv0) { return argv0; }

#else

std::string own_program(const char*) {
  return std::filesystem::weakly_canonical(boost::dll::program_location()).string();
}

#endif

}  // namespace reprise
