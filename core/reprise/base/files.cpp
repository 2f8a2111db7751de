#include <reprise/base/files.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace reprise {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() { return {errno, std::generic_category()}; }

#ifdef _WIN32
// A narrow name cannot spell every folder that a player's saves may be in.
OpenFile open_file(const fs::path& path, const fs::path& mode) {
  return OpenFile(_wfopen(path.c_str(), mode.c_str()));
}
bool sync_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
void sync_folder(const fs::path&) {}
#else
OpenFile open_file(const fs::path& path, const char* mode) {
  return OpenFile(std::fopen(path.c_str(), mode));
}
bool sync_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }

// Makes the rename durable. Some file systems cannot sync a folder, which loses no data.
void sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}
#endif

std::error_code write_all(std::FILE* file, std::string_view bytes) {
  const bool written =
      bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  return written && std::fflush(file) == 0 ? std::error_code{} : last_error();
}

std::error_code write_new_file(const fs::path& path, std::string_view bytes,
                               const fs::file_status& replaced) {
  const OpenFile file = open_file(path, "wb");
  if (!file) return last_error();
  std::error_code error;
  if (fs::exists(replaced)) fs::permissions(path, replaced.permissions(), error);
  if (!error) error = write_all(file.get(), bytes);
  if (!error && !sync_to_disk(file.get())) error = last_error();
  return error;
}

}  // namespace

std::string read_file_start(const fs::path& path, std::uint64_t most_bytes) {
  const auto unreadable = [&] {
    return Error(formatted("{}: cannot be read: {}", path.string(), last_error().message()));
  };
  const OpenFile file = open_file(path, "rb");
  if (!file) throw unreadable();
  constexpr std::uint64_t block_bytes = 1 << 16;
  std::error_code no_size;  // A pipe has none.
  const std::uint64_t size = fs::file_size(path, no_size);

  std::string bytes;
  std::uint64_t wanted = no_size ? block_bytes : size + 1;
  while (std::feof(file.get()) == 0 && bytes.size() < most_bytes) {
    const std::size_t had = bytes.size();
    bytes.resize(static_cast<std::size_t>(std::min(had + wanted, most_bytes)));
    bytes.resize(had + std::fread(bytes.data() + had, 1, bytes.size() - had, file.get()));
    if (std::ferror(file.get()) != 0) throw unreadable();
    wanted = block_bytes;
  }
  return bytes;
}

void expect_size_within(const fs::path& path, std::uint64_t size, std::uint64_t limit_bytes) {
  if (size <= limit_bytes) return;
  throw Error(formatted("{}: larger than the limit of {} MiB for such a file", path.string(),
                        limit_bytes / limits::mebibyte));
}

std::string read_file(const fs::path& path, std::uint64_t limit_bytes) {
  std::error_code no_size;
  if (const std::uint64_t size = fs::file_size(path, no_size); !no_size) {
    expect_size_within(path, size, limit_bytes);
  }
  std::string bytes = read_file_start(path, std::max(limit_bytes, limit_bytes + 1));
  expect_size_within(path, bytes.size(), limit_bytes);
  return bytes;
}

std::error_code try_write_file(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  const fs::file_status replaced = fs::status(path, error);
  // A device or a pipe must be written to and not renamed over. So must /dev/stdout, even where it
  // leads to a file.
  const bool is_stream = path.parent_path() == "/dev" || path.parent_path() == "/dev/fd";
  if (fs::exists(replaced) && (is_stream || !fs::is_regular_file(replaced))) {
    const OpenFile file = open_file(path, "ab");
    return file ? write_all(file.get(), bytes) : last_error();
  }
  fs::path target = path;
  if (fs::exists(replaced) && fs::is_symlink(path, error)) target = fs::canonical(path, error);

  fs::path draft = target;
  draft += formatted(".{:08x}.tmp", std::random_device{}());
  error = write_new_file(draft, bytes, replaced);
  if (!error) fs::rename(draft, target, error);
  if (error) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    return error;
  }
  sync_folder(target.parent_path());
  return {};
}

void write_file(const fs::path& path, std::string_view bytes) {
  if (const std::error_code error = try_write_file(path, bytes)) {
    throw Error(formatted("{}: cannot be written: {}", path.string(), error.message()));
  }
}

}  // namespace reprise
