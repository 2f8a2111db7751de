#pragma once

#include <reprise/base/stored_text.hpp>

#include <filesystem>

namespace reprise {

/// Collects content of any size. A large one goes to a file that has no name, in `folder` or else
/// in the temporary folder, so nothing is left behind however the process ends. Throws DiskError.
StoredText spool(Content content, const std::filesystem::path& folder = {});

}  // namespace reprise
