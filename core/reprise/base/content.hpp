// Bytes that come in parts, so that a large file need never be whole in memory.
#pragma once

#include <reprise/base/function_ref.hpp>

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

namespace reprise {

/// Takes the next part. The part is valid only during the call.
using ByteSink = FunctionRef<void(std::string_view part)>;

/// What is to be written: a string, or anything that can be called with a ByteSink and gives it
/// the parts. It borrows its source, so use it for parameters only.
class Content {
 public:
  Content() = default;
  template <class Text>
    requires std::convertible_to<const Text&, std::string_view>
  Content(const Text& whole) : whole_(whole) {}
  template <std::invocable<ByteSink> Writer>
  Content(const Writer& writer) : writer_(std::in_place, writer) {}

  void write_to(ByteSink sink) const { writer_ ? (*writer_)(sink) : sink(whole_); }

  std::string whole() const {
    std::string text;
    write_to([&](std::string_view part) { text += part; });
    return text;
  }

 private:
  std::string_view whole_;
  std::optional<FunctionRef<void(ByteSink)>> writer_;
};

}  // namespace reprise
