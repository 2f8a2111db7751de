#include <reprise/base/stored_text.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>

#include <algorithm>
#include <cerrno>
#include <mutex>
#include <system_error>

namespace reprise {
namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 18;

bool seek(std::FILE* file, std::uint64_t offset) {
#ifdef _WIN32
  return _fseeki64(file, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
#else
  return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
#endif
}

}  // namespace

struct StoredText::File {
  OpenFile stream;
  std::string name;
  std::mutex position;  // Each read moves it.
};

StoredText::StoredText(std::string text)
    : owned_(std::make_shared<const std::string>(std::move(text))),
      memory_(owned_->data()),
      size_(owned_->size()) {}

StoredText::StoredText(OpenFile file, std::uint64_t size, std::string name)
    : file_(std::make_shared<File>()), size_(size) {
  file_->stream = std::move(file);
  file_->name = std::move(name);
}

StoredText StoredText::borrowing(std::string_view text) {
  StoredText borrowed;
  if (!text.empty()) borrowed.memory_ = text.data();
  borrowed.size_ = text.size();
  return borrowed;
}

StoredText StoredText::part(std::uint64_t offset, std::uint64_t size) const {
  StoredText inner = *this;
  offset = std::min(offset, size_);
  inner.start_ += offset;
  inner.size_ = std::min(size, size_ - offset);
  return inner;
}

std::size_t StoredText::read(std::uint64_t offset, std::span<char> into) const {
  if (offset >= size_) return 0;
  const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(into.size(), size_ - offset));
  if (!file_) {
    std::copy_n(memory_ + start_ + offset, count, into.data());
    return count;
  }
  const std::lock_guard lock(file_->position);
  std::FILE* stream = file_->stream.get();
  if (seek(stream, start_ + offset) && std::fread(into.data(), 1, count, stream) == count) {
    return count;
  }
  throw DiskError(formatted("{}: cannot be read: {}", file_->name,
                            std::feof(stream) != 0 ? "it was cut short while it was being read"
                                                   : std::generic_category().message(errno)));
}

std::string StoredText::whole() const {
  std::string text(static_cast<std::size_t>(size_), '\0');
  read(0, text);
  return text;
}

// Both search blocks that overlap, so that no match is split.
std::optional<std::uint64_t> StoredText::find(std::string_view bytes) const {
  for (std::uint64_t start = 0; start < size_; start += block_bytes) {
    const std::size_t at = part(start, block_bytes + bytes.size()).whole().find(bytes);
    if (at != std::string::npos) return start + at;
  }
  return std::nullopt;
}

std::optional<std::uint64_t> StoredText::rfind(std::string_view bytes) const {
  for (std::uint64_t start = size_; start > 0;) {
    start -= std::min<std::uint64_t>(start, block_bytes);
    const std::size_t at = part(start, block_bytes + bytes.size()).whole().rfind(bytes);
    if (at != std::string::npos) return start + at;
  }
  return std::nullopt;
}

void StoredText::operator()(ByteSink sink) const {
  if (!file_) return sink({memory_ + start_, static_cast<std::size_t>(size_)});
  std::string block(block_bytes, '\0');
  for (std::uint64_t offset = 0; offset < size_; offset += block.size()) {
    sink({block.data(), read(offset, block)});
  }
}

}  // namespace reprise
