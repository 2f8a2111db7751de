#include <reprise/platform/cleanup.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <random>
#include <thread>
#include <utility>
#include <vector>

#if !defined(REPRISE_NO_PROCESSES) && !defined(_WIN32)
#define REPRISE_HAS_PROCESS_GROUPS
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
extern char** environ;  // NOLINT(readability-redundant-declaration): not every unistd.h has it.
#endif

namespace reprise {
namespace {

namespace fs = std::filesystem;

std::atomic<bool> is_interrupted = false;

// Never destroyed, since a signal may come while the process exits.
struct Leftovers {
  std::shared_mutex in_use;
  fs::path folder;
  std::vector<fs::path> kept_folders;
  int group = 0;
};

Leftovers& leftovers() {
  static auto* const the_leftovers = new Leftovers;
  return *the_leftovers;
}

fs::path make_private_folder() {
  try {
    fs::path folder;
    do {
      folder = fs::temp_directory_path() / formatted("reprise-{:08x}", std::random_device{}());
    } while (!fs::create_directory(folder));
    fs::permissions(folder, fs::perms::owner_all);
    return fs::absolute(folder);
  } catch (const fs::filesystem_error& error) {
    throw Error(formatted("the temporary folder cannot be used: {}; set TMPDIR to another",
                          error.code().message()));
  }
}

void remove_leftovers() {
  Leftovers& left = leftovers();
#ifdef REPRISE_HAS_PROCESS_GROUPS
  if (left.group != 0) {
    kill(-left.group, SIGKILL);
    waitpid(std::exchange(left.group, 0), nullptr, 0);
  }
#endif
  // A replay that is being killed may still add a file.
  std::error_code error;
  for (int attempt = 0; attempt < 10 && fs::exists(left.folder, error); ++attempt) {
    fs::remove_all(left.folder, error);
  }
}

#ifdef REPRISE_HAS_PROCESS_GROUPS

std::array<int, 2> private_pipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw Error("too many files are open");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return ends;
}

// No handler runs on kill -9, so a shell leads the replays' group and waits for a pipe to close
// that only we hold open.
int start_guardian(const fs::path& folder) {
  const std::array<int, 2> lifeline = private_pipe();
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, lifeline[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const std::array<const char*, 6> words{
      "sh", "-c", R"(read _; command -p rm -rf -- "$1"; kill -KILL 0)", "sh", folder.c_str()};
  pid_t guardian = 0;
  const int failure = posix_spawn(&guardian, "/bin/sh", &streams, &attributes,
                                  const_cast<char* const*>(words.data()), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  close(lifeline[0]);
  return failure == 0 ? guardian : 0;
}

// A handler may do next to nothing, so it wakes a thread.
void clean_up_on_signals() {
  static const std::array<int, 2> wake = private_pipe();
  std::thread([] {
    char signal = 0;
    while (read(wake[0], &signal, 1) != 1) continue;
    leftovers().in_use.lock();
    remove_leftovers();
    std::error_code ignored;
    for (const fs::path& folder : leftovers().kept_folders) fs::remove_all(folder, ignored);
    std::signal(signal, SIG_DFL);
    raise(signal);
    std::_Exit(128 + signal);  // The first process of a container ignores its own signals.
  }).detach();
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(signal, [](int caught) {
      is_interrupted = true;
      const auto byte = static_cast<char>(caught);
      [[maybe_unused]] const auto written = write(wake[1], &byte, 1);
    });
    if (before == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
  }
}

#endif

const Leftovers& arranged_leftovers() {
  static const Leftovers& arranged = []() -> const Leftovers& {
    Leftovers& left = leftovers();
    const std::lock_guard lock(left.in_use);
#ifdef REPRISE_HAS_PROCESS_GROUPS
    clean_up_on_signals();
    left.folder = make_private_folder();
    left.group = start_guardian(left.folder);
#else
    left.folder = make_private_folder();
#endif
    return left;
  }();
  [[maybe_unused]] static const int is_registered = std::atexit([] {
    const std::lock_guard lock(leftovers().in_use);
    remove_leftovers();
  });
  return arranged;
}

}  // namespace

fs::path make_kept_folder() {
  arranged_leftovers();
  const std::lock_guard lock(leftovers().in_use);
  return leftovers().kept_folders.emplace_back(make_private_folder());
}

const fs::path& scratch_root() { return arranged_leftovers().folder; }

int replay_group() { return arranged_leftovers().group; }

std::shared_lock<std::shared_mutex> hold_off_interrupts() {
  arranged_leftovers();
  while (is_interrupted) std::this_thread::sleep_for(std::chrono::seconds(1));
  return std::shared_lock(leftovers().in_use);
}

void write_uninterrupted(const OutputFile& file, Content content) {
  const auto held = hold_off_interrupts();
  file.write(content);
}

}  // namespace reprise
