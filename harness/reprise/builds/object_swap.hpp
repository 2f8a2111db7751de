// Where no line could be named, this names source files. It links the program again with object
// files from both builds, and searches for the few of b's that turn a's result into b's.
#pragma once

#include <reprise/builds/prepared_build.hpp>
#include <reprise/compare/locate.hpp>

#include <span>

namespace reprise {

/// Adds the sources to the finding's origin, or a note on why it cannot. `b` is mixed with the
/// first of `agreeing` that has its target. Does nothing if the origin has a line, or if the matrix
/// did not make the builds.
void swap_objects(Finding& finding, std::span<const PreparedBuild* const> agreeing,
                  const PreparedBuild& b, const std::filesystem::path& log,
                  const LocateOptions& options);

}  // namespace reprise
