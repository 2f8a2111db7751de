#include <reprise/builds/project.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>

#include <sstream>

namespace reprise {

namespace fs = std::filesystem;

Project Project::in(const fs::path& build_folder) {
  Project project;
  project.build_folder = fs::absolute(build_folder);
  std::istringstream cache(read_file(build_folder / "CMakeCache.txt", limits::data_file_bytes));
  // Each entry is NAME:TYPE=VALUE.
  for (std::string line; std::getline(cache, line);) {
    if (line.ends_with('\r')) line.pop_back();
    const std::string name = line.substr(0, line.find(':'));
    const std::string value = line.substr(line.find('=') + 1);
    if (value.empty() || value.ends_with("NOTFOUND")) continue;
    const auto pass_on = [&](std::string_view as) {
      project.cmake_arguments.push_back(formatted("-D{}={}", as, value));
    };
    if (name == "CMAKE_HOME_DIRECTORY") project.source = value;
    if (name == "REPRISE_TOOLCHAINS_DIR") project.toolchains = value;
    if (name == "REPRISE_FETCHED_DIR") pass_on("FETCHCONTENT_SOURCE_DIR_REPRISE");
    if (name == "reprise_DIR") pass_on(name);
    if (name.starts_with("REPRISE_") && name.ends_with("_INCLUDE_DIR")) pass_on(name);
  }
  return project;
}

Project Project::of_program(const fs::path& program) {
  for (fs::path folder = fs::absolute(program); folder.has_relative_path();) {
    folder = folder.parent_path();
    if (fs::exists(folder / "CMakeCache.txt")) return in(folder);
  }
  return {};
}

}  // namespace reprise
