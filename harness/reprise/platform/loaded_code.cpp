#include <reprise/platform/loaded_code.hpp>

#include <reprise/base/files.hpp>

#include <algorithm>
#include <map>
#include <mutex>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#elif __has_include(<link.h>) && !defined(__EMSCRIPTEN__)
#include <link.h>
#endif

namespace reprise {

std::vector<std::string> loaded_libraries() {
  std::vector<std::string> paths;
#ifdef __APPLE__
  for (std::uint32_t i = 1; i < _dyld_image_count(); ++i)
    paths.emplace_back(_dyld_get_image_name(i));
#elif __has_include(<link.h>) && !defined(__EMSCRIPTEN__)
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* list) {
        static_cast<std::vector<std::string>*>(list)->emplace_back(library->dlpi_name);
        return 0;
      },
      &paths);
#endif
  std::erase_if(paths, [](const std::string& path) {
    std::error_code error;
    return !std::filesystem::is_regular_file(path, error);
  });
  for (std::string& path : paths) path = std::filesystem::absolute(path).string();
  return paths;
}

Hash digest_of_files(std::span<const std::string> paths) {
  static std::mutex mutex;
  static std::map<std::string, Hash> known;
  const std::lock_guard lock(mutex);
  Hash running{};
  for (const std::string& path : paths) {
    const auto [entry, is_new] = known.try_emplace(path);
    // A game may load a copy of its plug-in, and delete it.
    if (std::error_code error; is_new && std::filesystem::exists(path, error)) {
      entry->second = hash_bytes(read_file(path, UINT64_MAX));
    }
    running = chain(running, entry->second);
  }
  return running;
}

Hash digest_of_program(const std::string& path) {
  std::vector<std::string> files = loaded_libraries();
  std::erase_if(files, [](const std::string& file) {
    return file.starts_with("/lib") || file.starts_with("/usr/lib") || file.starts_with("/System/");
  });
  files.push_back(path);
  return digest_of_files(files);
}

}  // namespace reprise
