#pragma once

#include <reprise/base/content.hpp>
#include <reprise/json/digest.hpp>
#include <reprise/json/sink.hpp>

#include <array>

namespace reprise {

/// Writes one value as compact text, with the shortest numbers that read back exactly. Call `flush`
/// at the end. It borrows the sink, so that must be no temporary.
class JsonWriter final : public JsonSink {
 public:
  /// If a digest is given, it is told of all that is written, but for `verbatim` text.
  explicit JsonWriter(ByteSink sink, JsonDigest* digest = nullptr) : sink_(sink), digest_(digest) {}
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;

  void open_object() override;
  void key(std::string_view name) override;
  void known_key(const JsonKey& known) override;
  void close_object() override;
  void open_list(std::optional<std::size_t> size) override;
  void close_list() override;
  void scalar(const Json& value) override;
  void single(float value) override;
  void string(std::string_view text) override;
  JsonWriter* as_writer() override { return this; }

  /// A value that is JSON text already.
  void verbatim(Content text);
  void flush();

 private:
  /// Room for any one number or known key, and a comma.
  static constexpr std::size_t longest_token = 64;

  char* start_token();
  void end_token(char* end, bool ends_a_value);
  void put(std::string_view bytes);
  void put_quoted(std::string_view text);

  ByteSink sink_;
  JsonDigest* digest_;
  bool needs_comma_ = false;
  // Text is gathered here, since a call of the sink costs more than most values do.
  std::array<char, 8192> block_;
  char* at_ = block_.data();
};

}  // namespace reprise
