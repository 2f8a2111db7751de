#pragma once

#include <reprise/json/json.hpp>
#include <reprise/json/place.hpp>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace reprise {

/// Reads a value inside a JSON document. Each accessor checks the kind first, and throws an Error
/// of the form "file:line: path: cause". Cheap to copy; the document must outlive it.
class JsonView {
 public:
  JsonView(const Json& root) : root_(&root), value_(&root) {}

  const Json& json() const { return *value_; }
  /// A view of some other value in the same document.
  JsonView view_of(const Json& value) const { return {root_, &value}; }

  bool boolean() const;
  double number() const;
  /// A whole number in the range, however it is spelt: 1000, 1e3 or 1000.0.
  std::int64_t integer(std::int64_t least, std::int64_t most) const;
  std::uint64_t natural(std::uint64_t most = UINT64_MAX) const;
  const std::string& string() const;
  const Json::Array& array() const;
  const Json::Object& object() const;

  /// A member that must be there.
  JsonView operator[](std::string_view key) const;
  std::optional<JsonView> find(std::string_view key) const;
  JsonView at(std::size_t index) const { return view_of(array().at(index)); }
  std::vector<JsonView> elements() const;

  /// Refuses any other key, suggesting the nearest.
  void allow_keys(std::span<const std::string_view> keys) const;
  void allow_keys(std::initializer_list<std::string_view> keys) const {
    allow_keys(std::span(keys.begin(), keys.size()));
  }

  /// Searches the document.
  JsonPlace place() const;
  /// The file that this value came from; empty if none.
  std::string file() const { return place().file; }
  [[noreturn]] void fail(std::string_view cause) const { place().fail(cause); }
  /// Fails with "expected `what`, found ...".
  [[noreturn]] void fail_expecting(std::string_view what) const;

 private:
  JsonView(const Json* root, const Json* value) : root_(root), value_(value) {}

  const Json* root_;
  const Json* value_;
};

/// What a message says was found: "a list", "the string "x"", "7".
std::string kind_and_value(const Json& value);

}  // namespace reprise
