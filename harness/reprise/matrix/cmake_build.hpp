#pragma once

#include <reprise/matrix/build_list.hpp>

namespace reprise {

/// Configures the build's folder if need be, builds the list's target there with `jobs` compilers
/// at once, and gives the program's path. Throws Error, with the end of the tools' output.
std::filesystem::path build_with_cmake(const BuildList& list, const Build& build, std::size_t jobs);

}  // namespace reprise
