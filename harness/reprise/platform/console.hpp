// All that a command prints goes through here: results to standard output, and progress to standard
// error.
#pragma once

#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

namespace reprise {

/// Throws Error if the text cannot be written, as on a full disk.
void write_to(std::FILE* stream, std::string_view text);

/// Whole lines, to standard output. Here and in `tell`, text that a CI system would take for a
/// command, such as `::error::`, gets a space that makes it text again.
void print(std::string_view text);
/// One line on standard error.
void tell(std::string_view line);

/// Whether standard output is a terminal, and NO_COLOR is not set.
bool wants_colour();

/// Keeps standard output for the caller, and sends whatever the simulation prints to standard
/// error, so that it cannot spoil a trace.
std::FILE* reserve_standard_output();

/// Shown on a terminal only. Safe from any thread.
class ProgressBar {
 public:
  ProgressBar(std::string noun, std::size_t total);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void advance();

 private:
  void draw() const;

  std::string noun_;
  std::size_t total_;
  std::size_t done_ = 0;
};

/// Replaces control characters, so that a name from a user's file cannot steer the terminal.
std::string without_controls(std::string text);

}  // namespace reprise
