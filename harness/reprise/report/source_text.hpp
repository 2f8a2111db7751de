// Paths, names and lines from a user's source and debug information, made fit to show.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace reprise {

/// Any bytes as one line of UTF-8 that cannot steer a terminal. It is cut after `longest` letters.
std::string one_line(std::string_view text, std::size_t longest = 200);

/// The path from `folder` if the file lies under it, and otherwise the whole path.
std::string path_from(const std::filesystem::path& folder, const std::string& file);

/// The folder that reports give paths from: the current one, or none if that has been removed.
std::filesystem::path report_folder();

}  // namespace reprise
