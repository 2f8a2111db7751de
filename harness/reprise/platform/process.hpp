// Starts other programs and collects what they print: replays, compilers, git and nm.
#pragma once

#include <reprise/base/stored_text.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

/// A program and its arguments. No shell reads them.
using CommandLine = std::vector<std::string>;

/// When a process is killed. A replay times its own ticks, but not what comes before its main.
struct Deadline {
  std::uint64_t seconds = 0;        ///< 0 for never.
  std::string unless_it_printed{};  ///< If this is empty, it must have ended by then.
};

/// A program to start.
struct Process {
  CommandLine command;
  std::map<std::string, std::string> environment;  ///< Added to our own.
  std::filesystem::path folder;                    ///< Where it runs; ours if empty.
  /// Set for a replay, which is also killed if we end first. Other programs stay in the terminal's
  /// foreground, where they can ask for a password.
  std::optional<Deadline> deadline{};
  bool has_fixed_addresses = false;  ///< Where Linux allows it, its memory is not placed at random.
};

/// How a process ended, and what it printed.
struct Finished {
  int status;         ///< 128 plus the signal, if one ended it.
  StoredText output;  ///< A large one stays on disk.
  std::string errors;
  bool missed_deadline = false;
  double seconds = 0;  ///< How long it ran, without the wait for its turn.
};

/// False in a cross build: a program under an emulator cannot start itself again.
bool can_start_processes();

/// Runs a process to its end, with no input. Safe from any thread; waits while `--jobs` others are
/// running. Throws Error if it cannot be started, or if the temporary folder has no room for what
/// it prints.
Finished run_process(const Process& process);

/// The file that a command with this first word would run. Throws Error if there is none.
std::filesystem::path find_program(const std::string& name);

/// Splits at spaces, keeping what is in quotes together.
CommandLine split_command(std::string_view text);

/// The command as it would be typed into a shell.
std::string shell_text(const CommandLine& command);

/// The path, spelt so that no program takes it for an option.
std::string as_argument(const std::filesystem::path& path);

/// The command, after an `env` that sets the process's variables if it has any.
CommandLine with_environment(const Process& process);

}  // namespace reprise
