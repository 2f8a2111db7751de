#include <reprise/json/cursor.hpp>

namespace reprise {
namespace {

// Leaves the reader before the value at `offset`, and `path` as that value's.
bool find_offset(JsonReader& reader, std::uint64_t offset, std::string& path) {
  const JsonKind kind = reader.peek();
  if (reader.offset() >= offset) return true;
  if (kind != JsonKind::list && kind != JsonKind::object) {
    reader.skip();
    return false;
  }
  return each_inner_value(reader, path, [&] { return find_offset(reader, offset, path); });
}

}  // namespace

bool each_inner_value(JsonReader& reader, std::string& path, FunctionRef<bool()> take) {
  const bool is_list = reader.peek() == JsonKind::list;
  const std::size_t length = path.size();
  reader.open();
  for (std::uint64_t i = 0; is_list ? reader.next_element() : reader.next_key(); ++i) {
    is_list ? append_path_index(path, i) : append_path_key(path, reader.key());
    if (take()) return true;
    path.resize(length);
  }
  return false;
}

JsonKind TreeCursor::peek() const {
  if (next_->is_number()) return JsonKind::number;
  if (next_->if_object() != nullptr) return JsonKind::object;
  if (next_->if_string() != nullptr) return JsonKind::string;
  if (next_->if_array() != nullptr) return JsonKind::list;
  return next_->is_null() ? JsonKind::null : JsonKind::boolean;
}

Json TreeCursor::tree() const {
  Json copy = *next_;
  Json::Object* object = copy.if_object();
  if (object == nullptr || !object->file().empty()) return copy;
  for (std::size_t depth = open_.size(); depth > 0; --depth) {
    const Json::Object* holder = open_[depth - 1].container->if_object();
    if (holder == nullptr || holder->file().empty()) continue;
    object->set_file(holder->file());
    return copy;
  }
  object->set_file(start_.file());
  return copy;
}

JsonPlace TextCursor::place_of(Mark mark) const {
  JsonReader again(source(), syntax());
  JsonPlace place{source().file};
  find_offset(again, mark, place.path);
  place.line = again.line();
  return place;
}

// A vector that doubles needs up to twice its size as it moves. So a long list is taken to run on
// to the end of the text, once that is not too many times what it has shown so far.
std::size_t TextCursor::expected_size(Mark list, std::size_t read) const {
  constexpr std::size_t long_list = 4096;
  if (read < long_list) return 0;
  // The whole text over the part that has been read, in sixteenths, and a little to spare.
  const std::uint64_t sixteenths = 17 * (source().text.size() - list) / (offset() - list) + 2;
  return static_cast<std::size_t>(sixteenths / 16 > 64 ? 8 * read : read / 16 * sixteenths);
}

Json TextCursor::value_at(Mark mark) const {
  JsonReader again({source().text.part(mark), source().file}, syntax());
  return read_start_of_tree(again);
}

}  // namespace reprise
