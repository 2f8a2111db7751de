#include <reprise/platform/process.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/platform/cleanup.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/platform/stopwatch.hpp>
#include <reprise/platform/temporary_folder.hpp>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <thread>

#ifdef __linux__
#include <sys/personality.h>
#endif

#ifndef REPRISE_NO_PROCESSES
#define BOOST_PROCESS_USE_STD_FS
#ifdef _WIN32
// Boost.Process 1.81 uses these without including them.
#include <boost/system/error_code.hpp>
#include <boost/winapi/handle_info.hpp>

#include <windows.h>
#endif
// Version 2 needs a compiled library. Version 1 has had a folder of its own since Boost 1.86.
#if __has_include(<boost/process/v1/child.hpp>)
#define BOOST_PROCESS_VERSION 1
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/env.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/io.hpp>
#include <boost/process/v1/search_path.hpp>
#include <boost/process/v1/start_dir.hpp>
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/io.hpp>
#include <boost/process/search_path.hpp>
#include <boost/process/start_dir.hpp>
#endif
#endif

namespace reprise {

namespace fs = std::filesystem;

#ifdef REPRISE_NO_PROCESSES

bool can_start_processes() { return false; }

fs::path find_program(const std::string&) {
  throw Error("this cross build cannot start programs; run the command with a native build");
}

Finished run_process(const Process&) {
  find_program({});
  return {};
}

#else

namespace {

namespace bp = boost::process;

int status_of(const bp::child& child) {
#ifndef _WIN32
  const int status = child.native_exit_code();  // macOS's macros take its address.
  if (WIFSIGNALED(status)) return 128 + WTERMSIG(status);
#endif
  return child.exit_code();
}

#ifdef _WIN32

// Windows ends a job's processes when its last handle closes, however its owner ends.
void end_with_us(bp::child& child) {
  static const HANDLE job = [] {
    const HANDLE made = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(made, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return made;
  }();
  AssignProcessToJobObject(job, child.native_handle());
}

auto set_up_child(int /*group*/, bool /*has_fixed_addresses*/) {
  return bp::extend::on_setup([](auto&) {});
}

void kill_child(bp::child& child) { TerminateProcess(child.native_handle(), 1); }

bool passed_file_size_limit(int /*status*/) { return false; }

#else

void end_with_us(bp::child&) {}  // Its group sees to that.

auto set_up_child(int group, bool has_fixed_addresses) {
  return bp::extend::on_exec_setup([=](auto&) {
    if (group != 0) setpgid(0, group);
    if (!has_fixed_addresses) return;
#ifdef __linux__
    personality(ADDR_NO_RANDOMIZE);
#endif
  });
}

void kill_child(bp::child& child) { kill(child.id(), SIGKILL); }

bool passed_file_size_limit(int status) { return status == 128 + SIGXFSZ; }

#endif

bool has_printed(const fs::path& output, std::string_view text) {
  try {
    const std::string start = read_file_start(output);
    return !text.empty() &&
           (start.find(text) != std::string::npos || start.size() == file_start_bytes);
  } catch (const Error&) {
    return true;  // We are being interrupted, and that ends it.
  }
}

// False if it had to be killed.
bool wait_until(const Deadline& deadline, bp::child& child, const fs::path& output) {
  constexpr std::uint64_t longest = 1'000'000;
  std::mutex mutex;
  std::condition_variable ended;
  bool has_ended = false;
  bool has_answered = true;
  std::thread timer([&] {
    std::unique_lock lock(mutex);
    const std::chrono::seconds limit(std::min(deadline.seconds, longest));
    if (ended.wait_for(lock, limit, [&] { return has_ended; })) return;
    has_answered = has_printed(output, deadline.unless_it_printed);
    if (!has_answered) kill_child(child);
  });
  std::error_code shows_in_the_status;
  child.wait(shows_in_the_status);
  {
    const std::lock_guard lock(mutex);
    has_ended = true;
  }
  ended.notify_one();
  timer.join();
  return has_answered;
}

}  // namespace

bool can_start_processes() { return true; }

fs::path find_program(const std::string& name) {
  std::error_code error;
  if (!fs::path(name).has_parent_path()) {
    if (fs::is_regular_file(name, error) && bp::search_path(name).empty())
      return fs::absolute(name);
    const fs::path found = bp::search_path(name);
    if (found.empty()) throw Error(formatted("{}: no such program on the PATH", name));
    return found;
  }
  if (!fs::is_regular_file(name, error)) throw Error(formatted("{}: no such program", name));
  return fs::absolute(name);
}

Finished run_process(const Process& process) {
  if (process.command.empty()) throw Error("the command is empty");
  const fs::path program = find_program(process.command.front());
  const CommandLine arguments(process.command.begin() + 1, process.command.end());
  bp::environment environment = boost::this_process::environment();
  for (const auto& [name, value] : process.environment) environment[name] = value;

  // Files and not pipes: nothing can block, and no other child can hold one open.
  const TemporaryFolder streams;
  const fs::path output = streams / "output";
  const fs::path errors = streams / "errors";
  const fs::path folder = process.folder.empty() ? fs::current_path() : process.folder;
  Finished finished{};
  try {
    const JobSlot slot;
    const Stopwatch stopwatch;
    const int group = process.deadline ? replay_group() : 0;
    auto held = hold_off_interrupts();
    bp::child child(bp::exe = program.string(), bp::args = arguments, environment,
                    bp::start_dir = folder.string(), (bp::std_in < bp::null),
                    (bp::std_out > output), (bp::std_err > errors),
                    set_up_child(group, process.has_fixed_addresses));
    held.unlock();
    if (process.deadline) end_with_us(child);
    if (process.deadline && process.deadline->seconds > 0) {
      finished.missed_deadline = !wait_until(*process.deadline, child, output);
    } else {
      child.wait();
    }
    finished.status = status_of(child);
    finished.seconds = stopwatch.seconds();
  } catch (const bp::process_error& error) {
    streams.expect_room();
    throw Error(
        formatted("{}: cannot be started: {}", process.command.front(), error.code().message()));
  }
  if (passed_file_size_limit(finished.status)) {
    throw DiskError(
        formatted("{}: it passed the limit on the size of a file (ulimit -f), which holds "
                  "in the temporary folder too",
                  process.command.front()));
  }
  if (finished.status != 0) streams.expect_room();
  const auto held = hold_off_interrupts();
  finished.output = open_text(output, [](std::string_view) { return limits::stored_file_bytes; });
  finished.errors = read_file(errors, limits::stored_file_bytes);
  return finished;
}

#endif

CommandLine split_command(std::string_view text) {
  CommandLine words;
  char quote = 0;
  bool in_word = false;
  for (const char letter : text) {
    if (quote == 0 && letter == ' ') {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else if (letter == quote) {
      quote = 0;
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) throw Error(formatted("a quote is not closed in: {}", text));
  return words;
}

std::string shell_text(const CommandLine& command) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=@%:,./";
  CommandLine words;
  for (const std::string& word : command) {
    if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) {
      words.push_back(word);
      continue;
    }
    // With no backslash, so that split_command reads it too.
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? R"('"'"')" : std::string(1, letter);
    words.push_back(quoted + "'");
  }
  return joined(words, " ");
}

std::string as_argument(const fs::path& path) {
  return (path.string().starts_with('-') ? "./" : "") + path.string();
}

CommandLine with_environment(const Process& process) {
  CommandLine command;
  if (!process.environment.empty()) command.emplace_back("env");
  for (const auto& [name, value] : process.environment) {
    command.push_back(formatted("{}={}", name, value));
  }
  command.insert(command.end(), process.command.begin(), process.command.end());
  return command;
}

}  // namespace reprise
