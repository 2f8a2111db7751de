#include <reprise/platform/temporary_folder.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/platform/cleanup.hpp>

#include <atomic>

namespace reprise {
namespace {

DiskError no_room(std::string_view cause) {
  return DiskError(
      formatted("the temporary folder {} is full or cannot be written; set TMPDIR to another ({})",
                scratch_root().parent_path().string(), cause));
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  static std::atomic<std::uint64_t> count = 0;
  path_ = scratch_root() / std::to_string(++count);
  const auto held = hold_off_interrupts();
  std::error_code error;
  std::filesystem::create_directory(path_, error);
  if (error) throw no_room(error.message());
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TemporaryFolder::write(std::string_view name, Content content) const {
  std::filesystem::path file = path_ / name;
  const auto held = hold_off_interrupts();
  try {
    std::error_code shows_in_the_write;
    std::filesystem::create_directories(file.parent_path(), shows_in_the_write);
    write_scratch_file(file, content);
  } catch (const Error& error) {
    throw no_room(error.what());
  }
  return file;
}

void TemporaryFolder::expect_room() const { write("probe", std::string(file_start_bytes, ' ')); }

}  // namespace reprise
