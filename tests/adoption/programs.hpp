#pragma once

#include "support/support.hpp"

#include <gmock/gmock.h>

#include <initializer_list>
#include <string>

namespace reprise::testing {

/// Runs the examples by name in a scratch folder, which also takes their temporary files.
class WithPrograms : public ::testing::Test {
 protected:
  /// Fails the test unless the command exits with `status` and prints each of `parts`.
  std::string expect(int status, const std::string& command,
                     std::initializer_list<std::string> parts = {}) const {
    std::string output = scratch.expect(
        status, "export PATH='" REPRISE_PROGRAMS "':\"$PATH\" TMPDIR=\"$PWD\"\n" + command);
    for (const std::string& part : parts) EXPECT_THAT(output, ::testing::HasSubstr(part));
    return output;
  }

  Scratch scratch;
};

}  // namespace reprise::testing
