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

bool sync_to_disk(int descriptor) {
#ifdef F_FULLFSYNC
  // On macOS fsync stops at the drive's cache. Not every file system there can go further.
  if (fcntl(descriptor, F_FULLFSYNC) == 0) return true;
#endif
  return fsync(descriptor) == 0;
}
bool sync_to_disk(std::FILE* file) { return sync_to_disk(fileno(file)); }

// Makes the rename durable. Some file systems cannot sync a folder, which loses no data.
void sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY);
  if (descriptor < 0) return;
  sync_to_disk(descriptor);
  close(descriptor);
}
#endif

std::error_code write_all(std::FILE* file, Content content) {
  std::error_code error;
  content.write_to([&](std::string_view part) {
    if (error || part.empty()) return;
    if (std::fwrite(part.data(), 1, part.size(), file) != part.size()) error = last_error();
  });
  return error || std::fflush(file) == 0 ? error : last_error();
}

std::error_code write_new_file(const fs::path& path, Content content,
                               const fs::file_status& replaced) {
  const OpenFile file = open_file(path, "wb");
  if (!file) return last_error();
  std::error_code error;
  if (fs::exists(replaced)) fs::permissions(path, replaced.permissions(), error);
  if (!error) error = write_all(file.get(), content);
  if (!error && !sync_to_disk(file.get())) error = last_error();
  return error;
}

Error unreadable_file(const fs::path& path) {
  return Error(formatted("{}: cannot be read: {}", path.string(), last_error().message()));
}

Error unwritable_file(const fs::path& path, std::error_code error) {
  return Error(formatted("{}: cannot be written: {}", path.string(), error.message()));
}

class FileReader {
 public:
  explicit FileReader(const fs::path& path) : path_(path), file_(open_file(path, "rb")) {
    if (!file_) throw unreadable_file(path_);
  }

  /// Reads on until `bytes` has that many, or the file ends.
  void read_up_to(std::uint64_t most_bytes, std::string& bytes) const {
    for (std::uint64_t wanted = std::max<std::uint64_t>(size() + 1, file_start_bytes);
         std::feof(file_.get()) == 0 && bytes.size() < most_bytes; wanted += file_start_bytes) {
      const std::size_t had = bytes.size();
      bytes.resize(static_cast<std::size_t>(std::min(wanted, most_bytes)));
      bytes.resize(had + std::fread(bytes.data() + had, 1, bytes.size() - had, file_.get()));
      if (std::ferror(file_.get()) != 0) throw unreadable_file(path_);
    }
  }

  /// Zero for a pipe.
  std::uint64_t size() const {
    std::error_code no_size;
    const std::uint64_t size = fs::file_size(path_, no_size);
    return no_size ? 0 : size;
  }

  OpenFile take_file() { return std::move(file_); }

 private:
  const fs::path& path_;
  OpenFile file_;
};

// For a file of ours that is not whole yet, since content may throw as it is written.
class RemovedUnlessKept {
 public:
  explicit RemovedUnlessKept(fs::path path) : path_(std::move(path)) {}
  ~RemovedUnlessKept() {
    std::error_code ignored;
    if (!path_.empty()) fs::remove(path_, ignored);
  }
  RemovedUnlessKept(const RemovedUnlessKept&) = delete;
  RemovedUnlessKept& operator=(const RemovedUnlessKept&) = delete;

  void keep() { path_.clear(); }

 private:
  fs::path path_;
};

bool holds_just(const fs::path& path, Content content) {
  if (std::error_code error; !fs::is_regular_file(path, error)) return false;
  const StoredText there = open_text(path, [](std::string_view) { return UINT64_MAX; });
  std::uint64_t offset = 0;
  bool is_same = true;
  content.write_to([&](std::string_view part) {
    is_same = is_same && there.part(offset, part.size()).whole() == part;
    offset += part.size();
  });
  return is_same && offset == there.size();
}

// Unlike fs::canonical, this follows a link to a file that does not exist yet.
fs::path end_of_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int link = 0; link < most_links && fs::is_symlink(path, error); ++link) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

}  // namespace

std::string read_file_start(const fs::path& path) {
  std::string start;
  FileReader(path).read_up_to(file_start_bytes, start);
  return start;
}

StoredText open_text(const fs::path& path, FunctionRef<std::uint64_t(std::string_view)> limit_for) {
  FileReader reader(path);
  std::string bytes;
  reader.read_up_to(file_start_bytes, bytes);
  const std::uint64_t limit = limit_for(bytes);
  if (const std::uint64_t size = reader.size(); size <= limit) {
    if (size > most_bytes_in_memory) return {reader.take_file(), size, path.string()};
    reader.read_up_to(std::max(limit, limit + 1), bytes);
    if (bytes.size() <= limit) return bytes;
  }
  throw Error(formatted("{}: larger than the limit of {} MiB for such a file", path.string(),
                        limit / limits::mebibyte));
}

std::string read_file(const fs::path& path, std::uint64_t limit_bytes) {
  return open_text(path, [&](std::string_view) { return limit_bytes; }).whole();
}

bool is_stream(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  // /dev/stdout is one even where it leads to a file.
  const bool is_device = path.parent_path() == "/dev" || path.parent_path() == "/dev/fd";
  return fs::exists(status) && (is_device || fs::is_other(status));
}

bool holds_anything(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error) && !fs::is_empty(path, error);
}

std::error_code try_write_file(const fs::path& path, Content content) {
  if (is_stream(path)) {
    const OpenFile file = open_file(path, "ab");
    return file ? write_all(file.get(), content) : last_error();
  }

  std::error_code error;
  const fs::file_status replaced = fs::status(path, error);
  const fs::path target = end_of_links(path);
  fs::path draft = target;
  draft += formatted(".{:08x}.tmp", std::random_device{}());
  RemovedUnlessKept removal(draft);
  error = write_new_file(draft, content, replaced);
  if (!error) fs::rename(draft, target, error);
  if (error) return error;
  removal.keep();
  sync_folder(target.parent_path());
  return {};
}

void write_file(const fs::path& path, Content content) {
  if (const std::error_code error = try_write_file(path, content))
    throw unwritable_file(path, error);
}

void write_scratch_file(const fs::path& path, Content content) {
  const OpenFile file = open_file(path, "wb");
  const std::error_code error = file ? write_all(file.get(), content) : last_error();
  if (error) throw unwritable_file(path, error);
}

bool create_or_match(const fs::path& path, Content content) {
  if (!open_file(path, "wbx")) {
    if (errno != EEXIST) throw unwritable_file(path, last_error());
    return holds_just(path, content);
  }
  // The empty file holds the name, so that no other process takes it meanwhile.
  RemovedUnlessKept removal(path);
  write_file(path, content);
  removal.keep();
  return true;
}

fs::path create_numbered(const fs::path& stem, std::string_view suffix, Content content) {
  for (std::uint64_t copy = 1;; ++copy) {
    fs::path path = stem;
    path += formatted("{}{}", copy == 1 ? "" : formatted("-{}", copy), suffix);
    if (create_or_match(path, content)) return path;
  }
}

GrowingFile::GrowingFile(const fs::path& path) : GrowingFile(path, open_file(path, "ab")) {}

GrowingFile::GrowingFile(const fs::path& path, OpenFile file) : file_(std::move(file)) {
  if (!file_) throw unwritable_file(path, last_error());
  path_ = path;
  std::setvbuf(file_.get(), nullptr, _IONBF, 0);
}

std::optional<GrowingFile> GrowingFile::create(const fs::path& path) {
  OpenFile file = open_file(path, "wbx");
  if (!file && errno == EEXIST) return std::nullopt;
  return GrowingFile(path, std::move(file));
}

void GrowingFile::append(std::string_view bytes) {
  if (const std::error_code error = write_all(file_.get(), bytes)) {
    throw unwritable_file(path_, error);
  }
}

}  // namespace reprise
