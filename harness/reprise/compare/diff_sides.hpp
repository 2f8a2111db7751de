// From two sides to a verdict, for the commands that compare two builds.
#pragma once

#include <reprise/compare/locate.hpp>
#include <reprise/formats/result.hpp>
#include <reprise/run/program.hpp>

namespace reprise {

/// A path, or a command such as "qemu-aarch64 arm/game".
Process build_named(const std::string& text);

/// A verdict with one check. `log` is empty for two trace files.
Verdict diff_verdict(const std::string& log, Located located);

/// Locates the difference, and says what to run next.
Verdict diff_sides(const std::string& log, const Side& a, const Side& b, LocateOptions options);

}  // namespace reprise
