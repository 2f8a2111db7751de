#include <reprise/base/tape.hpp>

namespace reprise {

void Tape::write_round(const char* data, std::size_t size) {
  while (size > 0) {
    if (at_ == size_) lap_start_ += std::exchange(at_, 0);
    const std::size_t part = std::min(size, size_ - at_);
    std::memcpy(bytes_.get() + at_, data, part);
    at_ += part;
    data += part;
    size -= part;
  }
}

std::optional<std::string> Tape::read(Extent extent) const {
  if (position() - extent.begin > size_) return std::nullopt;
  const auto start = static_cast<std::size_t>(extent.begin % size_);
  const auto length = static_cast<std::size_t>(extent.end - extent.begin);
  std::string bytes(bytes_.get() + start, std::min(length, size_ - start));
  bytes.append(bytes_.get(), length - bytes.size());
  return bytes;
}

}  // namespace reprise
