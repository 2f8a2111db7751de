#include <reprise/run/preload.hpp>

#include <reprise/base/format.hpp>
#include <reprise/platform/cleanup.hpp>
#include <reprise/platform/shared_library.hpp>
#include <reprise/platform/temporary_folder.hpp>

#include <cstdlib>
#include <string>

// The build makes this file only where the library can work.
#if __has_include("reprise_preload.inc")

#include <sys/auxv.h>

namespace reprise {
namespace {

constexpr std::string_view preloaded_file = "libreprise-preload.so";
constexpr unsigned char preloaded_bytes[] = {
#include "reprise_preload.inc"
};

struct PreloadFolder {
  PreloadFolder() {
    folder.write(preloaded_file, std::string_view(reinterpret_cast<const char*>(preloaded_bytes),
                                                  sizeof preloaded_bytes));
  }
  TemporaryFolder folder;
};

// Empty if there is none. A child is this same program, so the parent can tell.
std::string_view obstacle_to_preloading() {
  if (is_sanitized()) return "no library can be preloaded ahead of a sanitizer";
  if (getauxval(AT_BASE) == 0) return "no library can be preloaded into a static program";
  if (scratch_root().string().find_first_of(":;") != std::string::npos)
    return "no library can be preloaded while TMPDIR has a colon or semicolon in it";
  return {};
}

std::string ahead_of_the_users(const char* variable, std::string_view ours) {
  const char* own = std::getenv(variable);
  return own != nullptr && *own != 0 ? formatted("{}:{}", ours, own) : std::string(ours);
}

}  // namespace

bool can_preload() { return obstacle_to_preloading().empty(); }

void switch_on(ChildSetup& setup, const char* variable, std::int64_t value) {
  if (!can_preload()) return;
  static const PreloadFolder library;
  // The folder is given apart, since a space would end a path in LD_PRELOAD.
  setup.variables["LD_LIBRARY_PATH"] =
      ahead_of_the_users("LD_LIBRARY_PATH", library.folder.path().string());
  setup.variables["LD_PRELOAD"] = ahead_of_the_users("LD_PRELOAD", preloaded_file);
  setup.variables[variable] = std::to_string(value);
}

std::string_view why_not_preloaded() {
  const std::string_view obstacle = obstacle_to_preloading();
  return !obstacle.empty() ? obstacle
                           : "the preloaded library had no effect; TMPDIR may be mounted noexec";
}

}  // namespace reprise

#else

namespace reprise {

bool can_preload() { return false; }

void switch_on(ChildSetup&, const char*, std::int64_t) {}

std::string_view why_not_preloaded() {
  return "a library can be preloaded only on 64-bit Linux with glibc 2.31 or later";
}

}  // namespace reprise

#endif
