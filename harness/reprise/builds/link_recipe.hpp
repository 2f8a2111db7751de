// How a build linked its program, as Ninja tells it. With this the program can be linked again in
// another folder, with some of its object files replaced.
#pragma once

#include <reprise/platform/process.hpp>

#include <filesystem>
#include <map>
#include <string>

namespace reprise {

/// Files by their names in a build folder, such as CMakeFiles/game.dir/rules.c.o. Two builds of one
/// project use the same names.
using FilesByName = std::map<std::string, std::filesystem::path>;

class LinkRecipe {
 public:
  /// `environment` is the build's. Throws Error if Ninja did not link the program in that folder.
  LinkRecipe(const std::filesystem::path& build_folder, const std::filesystem::path& program,
             std::map<std::string, std::string> environment);

  /// The source of each object in the program, or in a static library that the build made for it.
  const FilesByName& sources() const { return sources_; }
  std::filesystem::path path_of(const std::string& object) const { return folder_ / object; }
  bool uses_libcxx() const;

  /// Links the program in `scratch`, which must be empty, and gives its path. Writes nothing in the
  /// build folder. Throws Error.
  std::filesystem::path link(const std::filesystem::path& scratch, FilesByName replacements) const;

 private:
  void run_in(const std::filesystem::path& scratch, CommandLine command,
              const FilesByName& replacements) const;

  std::filesystem::path folder_;
  std::map<std::string, std::string> environment_;
  std::string program_;
  CommandLine link_command_;
  std::map<std::string, CommandLine> archive_commands_;  // By static library.
  FilesByName sources_;
};

}  // namespace reprise
