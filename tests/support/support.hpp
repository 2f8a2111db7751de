#pragma once

#include <reprise/base/function_ref.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace reprise::testing {

/// A path under the project's root.
std::filesystem::path source_path(std::string_view relative);

/// The message of the Error that `action` throws; fails the test if it throws none.
std::string error_of(FunctionRef<void()> action);

struct Ran {
  int status;
  std::string output;  ///< Standard output, then standard error.
};

/// A fresh folder, removed with all that it holds at the end of the test.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::filesystem::path operator/(std::string_view name) const { return folder_ / name; }
  const std::filesystem::path& path() const { return folder_; }
  std::string read(std::string_view name) const;
  void write(std::string_view name, std::string_view text) const;
  /// Runs a shell command in this folder.
  Ran run(const std::string& command) const;
  /// The same, but fails the test unless it exits with `status`. Gives the output.
  std::string expect(int status, const std::string& command) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace reprise::testing
