// Reads the command line into a command's options.
#pragma once

#include <reprise/cli/command.hpp>

#include <span>

namespace reprise {

/// Sets the options of the command that was asked for, and returns it. Returns null after it has
/// answered --help or --version. Throws Error for bad usage.
Command* parse_command_line(const Program& program,
                            std::span<const std::unique_ptr<Command>> commands, int argc,
                            char** argv);

}  // namespace reprise
