#include <reprise/platform/process.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/platform/temporary_folder.hpp>

#include <algorithm>

#ifndef REPRISE_NO_PROCESSES
#define BOOST_PROCESS_USE_STD_FS
#if __has_include(<boost/process/v1.hpp>)
#define BOOST_PROCESS_VERSION 1
#include <boost/process/v1.hpp>
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/search_path.hpp>
#include <boost/process/start_dir.hpp>
#endif
#endif

namespace reprise {

namespace fs = std::filesystem;

#ifdef REPRISE_NO_PROCESSES

bool can_start_processes() { return false; }

Finished run_process(const Process&) {
  throw Error("this cross build cannot start programs; run the command with a native build");
}

#else

namespace {

namespace bp = boost::process;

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

int status_of(const bp::child& child) {
#ifndef _WIN32
  if (WIFSIGNALED(child.native_exit_code())) return 128 + WTERMSIG(child.native_exit_code());
#endif
  return child.exit_code();
}

}  // namespace

bool can_start_processes() { return true; }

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
  int status = 0;
  try {
    const JobSlot slot;
    const auto run = [&](auto error_stream) {
      bp::child child(bp::exe = program.string(), bp::args = arguments, environment,
                      bp::start_dir = folder.string(), (bp::std_in < bp::null),
                      (bp::std_out > output), error_stream);
      child.wait();
      return status_of(child);
    };
    status = process.shows_errors ? run(bp::std_err > stderr) : run(bp::std_err > errors);
  } catch (const bp::process_error& error) {
    throw Error(
        formatted("{}: cannot be started: {}", process.command.front(), error.code().message()));
  }
  return {status, read_file(output, limits::stored_file_bytes),
          process.shows_errors ? "" : read_file(errors, limits::stored_file_bytes)};
}

#endif

std::string own_program(const char* argv0) {
  std::error_code no_proc;
  const fs::path linked = fs::read_symlink("/proc/self/exe", no_proc);
  return no_proc ? argv0 : linked.string();
}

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
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    words.push_back(quoted + "'");
  }
  return joined(words, " ");
}

}  // namespace reprise
