#include <reprise/platform/temporary_folder.hpp>

#include <reprise/base/format.hpp>

#include <random>

namespace reprise {

namespace fs = std::filesystem;

fs::path make_private_folder() {
  fs::path folder;
  do {
    folder = fs::temp_directory_path() / formatted("reprise-{:08x}", std::random_device{}());
  } while (!fs::create_directory(folder));
  fs::permissions(folder, fs::perms::owner_all);
  return folder;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace reprise
