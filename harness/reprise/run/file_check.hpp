// What the `check` command does: it works out what kind of file it was given, and reads it as the
// harness would.
#pragma once

#include <reprise/run/program.hpp>

#include <string>

namespace reprise {

/// Says what the file is, such as "a log of farm: 1000 ticks, 3 inputs". A log's game is created
/// and a save is loaded, in this process. Throws Error if the file is damaged, or of no known kind.
/// A list of known failures may name any of `checks`.
std::string check_file(const Program& program, const std::string& path,
                       std::span<const std::string_view> checks);

}  // namespace reprise
