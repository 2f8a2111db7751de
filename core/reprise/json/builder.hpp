#pragma once

#include <reprise/json/sink.hpp>

#include <string>
#include <unordered_map>
#include <vector>

namespace reprise {

/// Makes trees of what it is sent. Objects with the same keys share them, from one tree to the
/// next.
class JsonBuilder final : public JsonSink {
 public:
  /// With a file's name, each tree's outermost object is marked as from there, and a repeated key
  /// is a JsonSyntaxError.
  explicit JsonBuilder(std::optional<std::string> file = std::nullopt) : file_(std::move(file)) {}

  /// The line of the values that follow.
  void set_line(std::uint32_t line) { line_ = line; }
  /// A value that is a tree already. It keeps its lines, and no longer names a file of its own.
  void add(Json value);
  /// Once a value is whole.
  Json take();

  void open_object() override { open(); }
  void key(std::string_view name) override;
  void close_object() override;
  void open_list(std::optional<std::size_t>) override { open(); }
  void close_list() override;
  void scalar(const Json& value) override { add(value, line_); }
  void string(std::string_view text) override { add(text, line_); }

 private:
  struct Container {
    Json::Array values;
    std::string keys;  // End to end, as one string to look up.
    std::uint32_t line = 0;
  };

  void open();
  void close(Json container);
  void add(Json value, std::uint32_t line);
  const Json::SharedKeys& shared_keys();
  void refuse_repeats(std::span<const std::string> keys) const;

  std::optional<std::string> file_;
  std::uint32_t line_ = 0;
  // The first holds the whole value. Those past `depth_` are kept for their memory.
  std::vector<Container> open_{1};
  std::size_t depth_ = 0;
  std::unordered_map<std::string, Json::SharedKeys> known_keys_;
};

/// What to tell the user about an object that has this key twice.
std::string repeated_key_cause(std::string_view key);

}  // namespace reprise
