#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

/// A program and its arguments. No shell reads them.
using CommandLine = std::vector<std::string>;

struct Process {
  CommandLine command;
  std::map<std::string, std::string> environment;  ///< Added to our own.
  std::filesystem::path folder;                    ///< Where it runs; ours if empty.
  bool shows_errors = false;  ///< Its standard error is ours, and is not captured.
};

struct Finished {
  int status;  ///< 128 plus the signal, if one ended it.
  std::string output;
  std::string errors;
};

/// False in a cross build: a program under an emulator cannot start itself again.
bool can_start_processes();

/// Runs a process to its end, with no input. Safe from any thread; waits while `--jobs` others are
/// running. Throws Error if it cannot be started.
Finished run_process(const Process& process);

/// The path of the running program.
std::string own_program(const char* argv0);

/// Splits at spaces, keeping what is in quotes together.
CommandLine split_command(std::string_view text);

/// The command as it would be typed into a shell.
std::string shell_text(const CommandLine& command);

}  // namespace reprise
