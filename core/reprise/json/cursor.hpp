// Two ways to go through a JSON value from start to end with the same calls: over a tree, and over
// text. The loader is written once for both. See JsonReader for the members that they share with
// it.
#pragma once

#include <reprise/json/parse.hpp>
#include <reprise/json/reader.hpp>
#include <reprise/json/view.hpp>

#include <vector>

namespace reprise {

/// Opens the reader's next list or object, and calls `take` before each value in it, with `path`
/// extended to that value's. `take` must read the value, or else return true, which stops there.
bool each_inner_value(JsonReader& reader, std::string& path, FunctionRef<bool()> take);

class TreeCursor {
 public:
  /// Stands for a value that has been reached, so that an error can name it later.
  using Mark = const Json*;

  explicit TreeCursor(JsonView start) : start_(start), next_(&start.json()) {}

  JsonKind peek() const;
  Mark mark() const { return next_; }
  JsonPlace place_of(Mark mark) const { return start_.view_of(*mark).place(); }
  /// The marked value, for a message.
  const Json& value_at(Mark mark) const { return *mark; }

  const Json& number() const { return *next_; }
  const Json& word() const { return *next_; }
  std::string_view string() const { return *next_->if_string(); }
  /// A copy of the next value. If it is an object, it knows its file.
  Json tree() const;
  static void skip() {}

  /// How many elements to make room for, of a list that is open and has given `read` of them.
  static std::size_t expected_size(Mark list, std::size_t /*read*/) {
    return list->if_array()->size();
  }
  void open() { open_.push_back({next_, 0}); }
  bool next_element() { return step(*open_.back().container->if_array()); }
  bool next_key() { return step(open_.back().container->if_object()->values()); }
  const std::string& key() const {
    return open_.back().container->if_object()->keys()[open_.back().taken - 1];
  }
  static bool take_key(const JsonKey&) { return false; }

 private:
  struct Open {
    const Json* container;
    std::size_t taken;
  };

  bool step(std::span<const Json> values) {
    const bool has_more = open_.back().taken < values.size();
    has_more ? void(next_ = &values[open_.back().taken++]) : open_.pop_back();
    return has_more;
  }

  JsonView start_;
  const Json* next_;
  std::vector<Open> open_;
};

class TextCursor : public JsonReader {
 public:
  using Mark = std::uint64_t;
  using JsonReader::JsonReader;

  /// Call `peek` first.
  Mark mark() const { return offset(); }
  /// Reads the text again up to there, so that reading good text builds no paths.
  JsonPlace place_of(Mark mark) const;
  /// Of a list or an object, only the start.
  Json value_at(Mark mark) const;

  Json tree() { return read_tree(*this); }
  /// Zero for a short list.
  std::size_t expected_size(Mark list, std::size_t read) const;
};

}  // namespace reprise
