#include "support/support.hpp"

#include <reprise/base/error.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/limits.hpp>

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>

namespace reprise::testing {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) { return fs::path(REPRISE_SOURCE_DIR) / relative; }

std::string error_of(FunctionRef<void()> action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  ADD_FAILURE() << "expected a reprise::Error";
  return {};
}

Scratch::Scratch() {
  std::string pattern = (fs::temp_directory_path() / "reprise-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw Error("cannot make " + pattern);
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Scratch::read(std::string_view name) const {
  return read_file(folder_ / name, limits::stored_file_bytes);
}

void Scratch::write(std::string_view name, std::string_view text) const {
  fs::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << text;
}

Ran Scratch::run(const std::string& command) const {
  // On GitHub Actions, the failures that tests plant must not show up as the job's own.
  const std::string line = "unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY GITHUB_WORKSPACE; cd '" +
                           folder_.string() + "' && (" + command +
                           "\n) >.stdout 2>.stderr </dev/null";
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".stdout") + read(".stderr")};
}

std::string Scratch::expect(int status, const std::string& command) const {
  Ran ran = run(command);
  EXPECT_EQ(ran.status, status) << command << "\n" << ran.output;
  return std::move(ran.output);
}

}  // namespace reprise::testing
