#include <reprise/platform/console.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>

#include <cerrno>
#include <cstdlib>
#include <mutex>
#include <system_error>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace reprise {
namespace {

std::mutex console_mutex;
bool bar_is_shown = false;

void clear_bar() {
  if (bar_is_shown) std::fputs("\r\033[K", stderr);
  bar_is_shown = false;
}

// GitHub obeys a line that starts with :: after any white space, and ##[ anywhere; Azure, ##vso[.
std::string without_ci_commands(std::string_view text) {
  std::string safe;
  bool is_line_start = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    safe += rest[0];
    if ((is_line_start && rest.starts_with("::")) || rest.starts_with("##[") ||
        rest.starts_with("##vso[")) {
      safe += ' ';
    }
    if (rest[0] > ' ' && rest[0] <= '~') is_line_start = false;
    if (rest[0] == '\n' || rest[0] == '\r') is_line_start = true;
  }
  return safe;
}

}  // namespace

void write_to(std::FILE* stream, std::string_view text) {
  if (text.empty()) return;
  if (std::fwrite(text.data(), 1, text.size(), stream) != text.size() || std::fflush(stream) != 0) {
    throw Error("cannot write the output: " + std::generic_category().message(errno));
  }
}

void print(std::string_view text) {
  const std::lock_guard lock(console_mutex);
  clear_bar();
  write_to(stdout, without_ci_commands(text));
}

void tell(std::string_view line) {
  const std::lock_guard lock(console_mutex);
  clear_bar();
  std::fputs(formatted("{}\n", without_ci_commands(line)).c_str(), stderr);
}

bool wants_colour() { return isatty(fileno(stdout)) != 0 && std::getenv("NO_COLOR") == nullptr; }

std::FILE* reserve_standard_output() {
#ifdef __EMSCRIPTEN__
  return stdout;
#else
  std::fflush(stdout);
  const int kept = dup(fileno(stdout));
  std::FILE* stream = kept < 0 ? nullptr : fdopen(kept, "wb");
  if (stream == nullptr) throw Error("standard output is closed");
#ifdef _WIN32
  _setmode(kept, _O_BINARY);
#else
  fcntl(kept, F_SETFD, FD_CLOEXEC);
#endif
  dup2(fileno(stderr), fileno(stdout));
  return stream;
#endif
}

ProgressBar::ProgressBar(std::string noun, std::size_t total)
    : noun_(std::move(noun)), total_(total) {
  const std::lock_guard lock(console_mutex);
  draw();
}

ProgressBar::~ProgressBar() {
  const std::lock_guard lock(console_mutex);
  clear_bar();
}

void ProgressBar::advance() {
  const std::lock_guard lock(console_mutex);
  ++done_;
  draw();
}

void ProgressBar::draw() const {
  constexpr std::size_t width = 30;
  if (isatty(fileno(stderr)) == 0 || total_ == 0) return;
  const std::string filled(width * done_ / total_, '#');
  std::fputs(formatted("\r[{:<{}}] {}/{} {}", filled, width, done_, total_, noun_).c_str(), stderr);
  bar_is_shown = true;
}

std::string without_controls(std::string text) {
  for (char& letter : text) {
    if (static_cast<unsigned char>(letter) < 0x20 && letter != '\n') letter = '?';
  }
  return text;
}

}  // namespace reprise
