// Verifying one log: every check that the options want, with each failure located.
#pragma once

#include <reprise/checks/check.hpp>

#include <filesystem>
#include <string>

namespace reprise {

/// Makes each replay in a fresh process. Bad input becomes the verdict's error. Safe from any
/// thread.
Verified verify_log(const Program& program, const std::filesystem::path& log,
                    const VerifyOptions& options);

/// The shell command that runs these checks again or, if there are none, every check but the
/// golden.
std::string verify_command_line(const Program& program, const std::filesystem::path& log,
                                VerifyOptions options, const Checks& checks);

}  // namespace reprise
