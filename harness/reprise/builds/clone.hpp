// Our own clone of the user's repository, in which `bisect` builds.
#pragma once

#include <filesystem>
#include <string>

namespace reprise {

/// Checks a commit out in a clone of ours, and each of its submodules at the commit that it
/// records, from the user's own checkout. One that is not to be had there is left empty, for the
/// build to fetch.
void check_out(const std::filesystem::path& clone, const std::string& commit,
               const std::filesystem::path& users_checkout);

/// Makes a clone with no files, which borrows the repository's objects and so sees every commit.
void clone_shared(const std::filesystem::path& repository, const std::filesystem::path& clone);

}  // namespace reprise
