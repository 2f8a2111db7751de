#include <reprise/json/builder.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/json/reader.hpp>

#include <algorithm>
#include <cstring>

namespace reprise {

Json JsonBuilder::take() {
  REPRISE_ASSERT(depth_ == 0 && open_[0].values.size() == 1);
  Json root = std::move(open_[0].values.back());
  open_[0].values.clear();
  return root;
}

void JsonBuilder::add(Json value) {
  if (Json::Object* object = value.if_object()) object->set_file({});
  open_[depth_].values.push_back(std::move(value));
}

void JsonBuilder::key(std::string_view name) {
  const std::size_t size = name.size();
  open_[depth_].keys.append(reinterpret_cast<const char*>(&size), sizeof size) += name;
}

void JsonBuilder::close_object() {
  Json object = Json::object_with(shared_keys());
  Json::Array& values = open_[depth_].values;
  std::move(values.begin(), values.end(), object.if_object()->values().begin());
  close(std::move(object));
}

void JsonBuilder::close_list() {
  // A short list gets just the room that it needs, and a long one is not copied.
  constexpr std::size_t longest_copied = 1024;
  Json::Array& values = open_[depth_].values;
  if (values.size() > longest_copied) return close(std::move(values));
  close(Json::Array(std::move_iterator(values.begin()), std::move_iterator(values.end())));
}

void JsonBuilder::open() {
  if (++depth_ == open_.size()) open_.emplace_back();
  open_[depth_].line = line_;
}

void JsonBuilder::close(Json container) {
  Container& closed = open_[depth_--];
  closed.values.clear();
  closed.keys.clear();
  add(std::move(container), closed.line);
}

void JsonBuilder::add(Json value, std::uint32_t line) {
  open_[depth_].values.emplace_back(std::move(value)).set_line(line);
}

const Json::SharedKeys& JsonBuilder::shared_keys() {
  constexpr std::size_t most_known = 4096;
  Container& object = open_[depth_];
  // An object that names its file cannot share with one that does not.
  const bool names_file = depth_ == 1 && file_;
  object.keys += names_file ? '1' : '0';
  if (const auto known = known_keys_.find(object.keys); known != known_keys_.end()) {
    return known->second;
  }
  Json::SharedKeys keys = std::make_shared<Json::Keys>();
  if (names_file) keys->file = *file_;
  keys->names.reserve(object.values.size());
  for (const char* at = object.keys.data(); keys->names.size() < object.values.size();) {
    std::size_t size = 0;
    std::memcpy(&size, at, sizeof size);
    keys->names.emplace_back(at + sizeof size, size);
    at += sizeof size + size;
  }
  if (file_) refuse_repeats(keys->names);
  if (known_keys_.size() == most_known) known_keys_.clear();
  return known_keys_[std::move(object.keys)] = std::move(keys);
}

void JsonBuilder::refuse_repeats(std::span<const std::string> keys) const {
  std::vector<std::pair<std::string_view, std::size_t>> sorted;
  for (const std::string& key : keys) sorted.emplace_back(key, sorted.size());
  std::sort(sorted.begin(), sorted.end());
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    const auto& [key, index] = sorted[i];
    if (key != sorted[i - 1].first) continue;
    throw JsonSyntaxError(*file_, open_[depth_].values[index].line(), repeated_key_cause(key));
  }
}

std::string repeated_key_cause(std::string_view key) {
  return formatted("the key {} is repeated; keep one", in_quotes(key));
}

}  // namespace reprise
