#include <reprise/search/fuzz/target.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/limits.hpp>

#include <set>
#include <stdexcept>

namespace reprise::fuzz {

// No reprise::Error, which a target takes for a proper refusal.
void fail(std::string_view what) { throw std::logic_error(std::string(what)); }

std::vector<std::string> read_seeds(const std::filesystem::path& folder) {
  std::error_code none;
  const std::filesystem::directory_iterator files(folder, none);
  std::vector<std::string> seeds;
  for (const auto& path : std::set<std::filesystem::path>(begin(files), end(files))) {
    seeds.push_back(read_file(path, limits::stored_file_bytes));
  }
  return seeds;
}

}  // namespace reprise::fuzz
