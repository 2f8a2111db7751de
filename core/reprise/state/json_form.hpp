// Internal: the sinks that turn a walk, and a visit, into JSON. docs/formats.md has the mapping.
#pragma once

#include <reprise/json/writer.hpp>
#include <reprise/state/walk.hpp>

#include <vector>

namespace reprise::detail {

/// A state that is only shown goes by position, as its hash does. One that is saved has names.
enum class ListForm { with_names, by_position };

class JsonForm : public WalkSink {
 public:
  JsonForm(JsonSink& out, ListForm lists) : out_(out), writer_(out.as_writer()), lists_(lists) {}

  /// Leaves out the braces of the next struct, so that its members join an object that is open.
  void splice_next_record() { depth_of_braces_ = depth_ + 1; }

  void scalars(PathNode*, shape::Boolean, std::size_t size, const Column& column);
  void scalars(PathNode*, const shape::Integer& integer, std::size_t size, const Column& column);
  void scalars(PathNode*, shape::Real, std::size_t size, const Column& column);
  void text(PathNode*, std::string_view bytes);
  void raw(PathNode*, const Json& json) { send_json(json, out_); }

  void open_record() {
    if (++depth_ > depth_of_braces_) send([](auto& out) { out.open_object(); });
  }
  void member(const shape::Field& field) {
    send([&](auto& out) { out.known_key(field.key); });
  }
  void close_record() {
    if (depth_-- > depth_of_braces_) send([](auto& out) { out.close_object(); });
  }
  void open_list(PathNode*, std::size_t size, const ElementNames* names);
  void close_list(const ElementNames* names);
  void open_map(PathNode*, std::size_t size, bool is_object);
  void before_key(bool is_object);
  void before_value(bool is_object);
  void close_entry(bool is_object);
  void close_map(bool is_object);
  void open_optional(PathNode*, const shape::Optional& optional, bool has_value);
  void close_optional(const shape::Optional& optional, bool has_value);
  void open_variant(PathNode*, const shape::Variant& variant, std::size_t index);
  void close_variant() { out_.close_object(); }

 private:
  /// For the calls that are made most often.
  REPRISE_ALWAYS_INLINE void send(auto call) { writer_ != nullptr ? call(*writer_) : call(out_); }
  template <class Real>
  void send_reals(const Column& column);
  bool is_named(const ElementNames* names) const;
  void key_or_string(std::string_view text) { is_at_key_ ? out_.key(text) : out_.string(text); }

  JsonSink& out_;
  JsonWriter* writer_;
  ListForm lists_;
  std::size_t depth_ = 0;            // Of structs.
  std::size_t depth_of_braces_ = 0;  // Those no deeper than this have none.
  bool is_at_key_ = false;
};

/// Writes a visit as JSON: a group is an object, and a list a list of them. Call `finish` after it.
class VisitedJson final : public StateSink {
 public:
  /// `paths` is the tree that has the selection, or null to write everything.
  VisitedJson(JsonSink& out, PathTree* paths) : out_(out), paths_(paths) {}

  void take_calls(std::span<const MadeCall> calls) override;
  void take_value(PathNode& node, const void* object, const Type& type) override;
  /// The same, for a value that is not in memory. It calls `write` just once.
  void take_value(const Type& type, FunctionRef<void(JsonForm&)> write);
  void finish();

 private:
  /// The state, or a group, a list or an element that is open.
  struct Level {
    enum class Holds { nothing_yet, members, elements, one_value };

    Holds holds = Holds::nothing_yet;
    bool is_muted = false;
    std::uint64_t serial = 0;
    const shape::Record* spliced = nullptr;  // A struct that `whole` gave its first members.
    std::uint64_t whole_count = 0;           // Of the values that `whole` gave it after that.
  };
  /// How often a name has come in the object with this serial number.
  struct Use {
    std::uint64_t serial = 0;
    std::uint64_t count = 0;
  };

  bool start_member(const PathNode& node);
  void open_object();
  void open_level(bool is_muted, Level::Holds holds = Level::Holds::nothing_yet);
  void close_level();

  JsonSink& out_;
  PathTree* paths_;
  std::vector<Level> open_{Level{.serial = 1}};
  std::uint64_t serials_ = 1;
  std::vector<Use> uses_;  // By node.
};

}  // namespace reprise::detail
