#include <reprise/platform/forked.hpp>

#ifdef __linux__

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

namespace reprise {
namespace {

[[noreturn]] void answer_and_end(FunctionRef<std::string()> work, double cpu_seconds, int answers) {
  // Our handlers would report its crash as the game's.
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  prctl(PR_SET_DUMPABLE, 0);
  // It shares each open file with us, and must not write to one, nor move in one.
  constexpr int most_descriptors = 256;
  const int nowhere = open("/dev/null", O_RDWR);
  for (int each = 0; each < most_descriptors; ++each) {
    if (each != answers && fcntl(each, F_GETFD) != -1) dup2(nowhere, each);
  }
  const auto whole = static_cast<time_t>(cpu_seconds);
  const itimerval limit{
      {}, {whole, static_cast<suseconds_t>((cpu_seconds - static_cast<double>(whole)) * 1e6)}};
  setitimer(ITIMER_PROF, &limit, nullptr);
  alarm(static_cast<unsigned>(4 * whole) + 3);  // It may wait for a thread that was not copied.
  try {
    const std::string answer = work();
    _exit(write(answers, answer.data(), answer.size()) == static_cast<ssize_t>(answer.size()) ? 0
                                                                                              : 1);
  } catch (...) {
    _exit(1);
  }
}

}  // namespace

std::optional<std::string> in_a_forked_copy(FunctionRef<std::string()> work, double cpu_seconds) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return std::nullopt;
  const pid_t child = fork();
  if (child == 0) answer_and_end(work, cpu_seconds, ends[1]);
  close(ends[1]);
  std::string answer;
  std::array<char, 4096> block{};
  for (ssize_t size = 0; (size = read(ends[0], block.data(), block.size())) != 0;) {
    if (size > 0) answer.append(block.data(), static_cast<std::size_t>(size));
    if (size < 0 && errno != EINTR) break;
  }
  close(ends[0]);
  int status = 1;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0 && !answer.empty() ? std::optional(answer) : std::nullopt;
}

}  // namespace reprise

#else

namespace reprise {

std::optional<std::string> in_a_forked_copy(FunctionRef<std::string()>, double) {
  return std::nullopt;
}

}  // namespace reprise

#endif
