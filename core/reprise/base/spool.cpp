#include <reprise/base/spool.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>

#include <cerrno>
#include <cstdlib>
#include <random>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace reprise {
namespace {

namespace fs = std::filesystem;

OpenFile open_nameless_file(const fs::path& folder) {
#ifdef _WIN32
  // "D" deletes it when it is closed.
  const fs::path name = folder / formatted("reprise.{:08x}.tmp", std::random_device{}());
  return OpenFile(_wfopen(name.c_str(), L"w+bxD"));
#else
  std::string name = (folder / "reprise.XXXXXX").string();
  const int descriptor = mkstemp(name.data());
  if (descriptor < 0) return nullptr;
  unlink(name.c_str());
  return OpenFile(fdopen(descriptor, "w+b"));
#endif
}

class Spool {
 public:
  explicit Spool(const fs::path& folder) : folder_(folder) {}

  void add(std::string_view part) {
    if (held_.size() + part.size() > most_bytes_in_memory) {
      write(held_);
      held_.clear();
    }
    if (part.size() > most_bytes_in_memory) return write(part);
    held_ += part;
  }

  StoredText finish() {
    if (!file_) return std::move(held_);
    write(held_);
    return {std::move(file_), written_, "a temporary file"};
  }

 private:
  void write(std::string_view bytes) {
    if (!file_) open();
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
    written_ += bytes.size();
  }

  void open() {
    std::error_code error;
    const fs::path folder = folder_.empty() ? fs::temp_directory_path(error) : folder_;
    if (error) fail(error);
    file_ = open_nameless_file(folder);
    if (!file_) fail();
    std::setvbuf(file_.get(), nullptr, _IONBF, 0);
  }

  [[noreturn]] void fail(std::error_code error = {errno, std::generic_category()}) const {
    if (!folder_.empty()) {
      throw DiskError(formatted("{}: cannot be written: {}", folder_.string(), error.message()));
    }
    throw DiskError(
        formatted("the temporary folder is full or cannot be written; set TMPDIR to another ({})",
                  error.message()));
  }

  const fs::path& folder_;
  std::string held_;
  OpenFile file_;
  std::uint64_t written_ = 0;
};

}  // namespace

StoredText spool(Content content, const fs::path& folder) {
  Spool parts(folder);
  content.write_to([&](std::string_view part) { parts.add(part); });
  return parts.finish();
}

}  // namespace reprise
