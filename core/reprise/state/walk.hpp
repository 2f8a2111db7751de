// Internal: the one walk over a value of any Type. It gives a sink columns of values by path, and
// tells it of the structure round them. The hash, JSON and snapshots are its sinks, and the loader
// in from_json.cpp is its inverse.
#pragma once

#include <reprise/base/text.hpp>
#include <reprise/state/path_tree.hpp>

namespace reprise::detail {

/// A sink hides the members that it has a use for. It must add `scalars`, for a column of one of
/// the first three shapes, and `text` and `raw`, for one value. `node` is null in a walk that has
/// no PathTree.
struct WalkSink {
  /// How many structs may be taken a member at a time. With one, values come in the order of JSON;
  /// with more, only those under one path keep their order, and structure may come at any time.
  static constexpr std::size_t rows_at_once = 1;

  /// True if it has taken these objects, which hold only numbers, as they lie in memory.
  static bool take_plain(const Type&, Column) { return false; }

  static void open_record() {}
  static void member(const shape::Field&) {}
  static void close_record() {}
  /// `names` is null for a container that has none.
  static void open_list(PathNode*, std::size_t /*size*/, const ElementNames* /*names*/) {}
  static void close_list(const ElementNames*) {}
  /// `is_object` says that the keys can be a JSON object's. It is false with rows_at_once above 1.
  static void open_map(PathNode*, std::size_t /*size*/, bool /*is_object*/) {}
  static void before_key(bool /*is_object*/) {}
  static void before_value(bool /*is_object*/) {}
  static void close_entry(bool /*is_object*/) {}
  static void close_map(bool /*is_object*/) {}
  static void open_optional(PathNode*, const shape::Optional&, bool /*has_value*/) {}
  static void close_optional(const shape::Optional&, bool /*has_value*/) {}
  static void open_variant(PathNode*, const shape::Variant&, std::size_t /*index*/) {}
  static void close_variant() {}
};

/// Where a walk gets its values: here, from objects in memory. The other source is a snapshot.
struct LiveObjects {
  /// True if it has had the sink take these objects, which hold only numbers, by itself.
  static bool give_plain(PathNode*, const Type&, std::size_t /*count*/) { return false; }

  static std::string_view text(const shape::Text& text, const void* object) {
    return text.get(object);
  }
  static const Json& raw(const void* object) { return as<Json>(object); }
  static const void* member(const shape::Field& field, const void* object) {
    return field.get(object);
  }
  template <class Container>
  static std::size_t size(const Container& container, const void* object) {
    return container.size(object);
  }
  static const ElementNames* names(const shape::Sequence& sequence, const void* object) {
    return sequence.names != nullptr ? &sequence.names(object) : nullptr;
  }
  template <class Container, class Visit>
  static void each(const Container& container, const void* object, std::size_t /*size*/,
                   Visit visit) {
    container.each(object, visit);
  }
  static const void* value(const shape::Optional& optional, const void* object) {
    return optional.get(object);
  }
  static std::pair<std::size_t, const void*> held(const shape::Variant& variant,
                                                  const void* object) {
    const std::size_t index = variant.index(object);
    return {index, variant.alternatives[index].get(object)};
  }
  static void convert(const shape::Adapted& adapted, Column objects,
                      FunctionRef<void(Column)> visit) {
    adapted.convert(objects, visit);
  }

  /// An object lets a diff line entries up by key, but its keys must be unique, and UTF-8.
  static bool is_object(const shape::Map& map, const void* object) {
    const auto* text = std::get_if<shape::Text>(&map.key().shape);
    bool fits = map.has_unique_keys &&
                (text != nullptr || std::holds_alternative<shape::Integer>(map.key().shape));
    if (fits && text != nullptr) {
      map.each(object, [&](const void* key, const void*) { fits &= is_utf8(text->get(key)); });
    }
    return fits;
  }
};

template <class Sink, class Source = LiveObjects>
class Walk {
 public:
  /// `paths` may be null for a sink that needs none.
  Walk(Sink& sink, PathTree* paths, Source source = {})
      : sink_(sink), paths_(paths), source_(std::move(source)) {}

  void value(PathNode* node, const Type& type, const void* object) {
    column(node, type, {object, type.size, 1});
  }

  REPRISE_ALWAYS_INLINE void column(PathNode* node, const Type& type, const Column& objects) {
    if (objects.count == 0) return;
    if (type.plain_bytes > 0) {
      if (source_.give_plain(node, type, objects.count) || sink_.take_plain(type, objects)) return;
      // Most values are these, and are spared an indirect call.
      if (const auto* real = std::get_if<shape::Real>(&type.shape)) {
        return walk(node, *real, type.size, objects);
      }
      if (const auto* integer = std::get_if<shape::Integer>(&type.shape)) {
        return walk(node, *integer, type.size, objects);
      }
    }
    if (const auto* record = std::get_if<shape::Record>(&type.shape)) {
      return walk(node, *record, type.size, objects);
    }
    by_shape(node, type, objects);
  }

 private:
  static constexpr std::size_t bytes_that_stay_cached = std::size_t{1} << 20;
  static constexpr bool is_columnar = Sink::rows_at_once > 1;

  void by_shape(PathNode* node, const Type& type, const Column& objects) {
    std::visit([&](const auto& shape) { this->walk(node, shape, type.size, objects); }, type.shape);
  }

  PathNode* elements_of(PathNode* node) { return node ? &paths_->elements_of(*node) : nullptr; }
  PathNode* child(PathNode* node, std::string_view name) {
    return node ? &paths_->child(*node, name) : nullptr;
  }

  template <class Shape>
    requires std::same_as<Shape, shape::Boolean> || std::same_as<Shape, shape::Integer> ||
             std::same_as<Shape, shape::Real>
  void walk(PathNode* node, const Shape& shape, std::size_t size, const Column& objects) {
    sink_.scalars(node, shape, size, objects);
  }

  void walk(PathNode* node, const shape::Text& text, std::size_t, const Column& objects) {
    for (std::size_t i = 0; i < objects.count; ++i)
      sink_.text(node, source_.text(text, objects[i]));
  }

  void walk(PathNode* node, shape::Raw, std::size_t, const Column& objects) {
    for (std::size_t i = 0; i < objects.count; ++i) sink_.raw(node, source_.raw(objects[i]));
  }

  void walk(PathNode* node, const shape::Record& record, std::size_t, const Column& objects) {
    const std::size_t rows = record.holds_references ? 1 : Sink::rows_at_once;
    const bool is_long = is_columnar && objects.count * objects.stride > bytes_that_stay_cached;
    PathNode* const* members = node ? paths_->members_of(*node, record) : nullptr;
    for (std::size_t start = 0; start < objects.count; start += rows) {
      const std::size_t count = is_columnar ? std::min(rows, objects.count - start) : 1;
      sink_.open_record();
      // In a long list, the first member's pass would wait for memory and the others' leave it
      // idle. So each pass fetches its part of the next block.
      const std::size_t ahead = is_long ? std::min(rows, objects.count - start - count) : 0;
      for (std::size_t i = 0; i < record.fields.size(); ++i) {
        const shape::Field& field = record.fields[i];
        PathNode* const member = members ? members[i] : nullptr;
        if (field.type == nullptr || (member != nullptr && member->is_left_out)) continue;
        if (ahead > 0) {
          const std::size_t bytes = ahead * objects.stride / record.fields.size();
          prefetch(static_cast<const std::byte*>(objects[start + count]) + i * bytes, bytes);
        }
        sink_.member(field);
        column(member, *field.type, {source_.member(field, objects[start]), objects.stride, count});
      }
      sink_.close_record();
    }
  }

  void walk(PathNode* node, const shape::Sequence& sequence, std::size_t, const Column& lists) {
    PathNode* const elements = elements_of(node);
    const Type& element = sequence.element();
    if constexpr (is_columnar) {
      if (lists.count > 1 && sequence.data != nullptr && element.plain_bytes > 0) {
        return walk_end_to_end(node, sequence, lists);
      }
    }
    for (std::size_t i = 0; i < lists.count; ++i) {
      const std::size_t size = source_.size(sequence, lists[i]);
      const ElementNames* names = source_.names(sequence, lists[i]);
      sink_.open_list(node, size, names);
      source_.each(sequence, lists[i], size, [&](Column part) { column(elements, element, part); });
      sink_.close_list(names);
    }
  }

  // Many short lists of plain elements are copied into one, to make columns of a useful length.
  REPRISE_NOINLINE void walk_end_to_end(PathNode* node, const shape::Sequence& sequence,
                                        const Column& lists) {
    PathNode* const elements = elements_of(node);
    const Type& element = sequence.element();
    alignas(64) std::array<std::byte, 16384> gathering;
    std::size_t gathered = 0;
    const auto walk_gathered = [&] {
      column(elements, element, {gathering.data(), element.size, std::exchange(gathered, 0)});
    };
    for (std::size_t i = 0; i < lists.count; ++i) {
      const std::size_t count = sequence.size(lists[i]);
      sink_.open_list(node, count, nullptr);
      if (count == 0) continue;
      const void* first = sequence.data(lists[i]);
      if ((gathered + count) * element.size > gathering.size()) walk_gathered();
      if (count * element.size > gathering.size()) {
        column(elements, element, {first, element.size, count});
      } else {
        std::memcpy(gathering.data() + gathered * element.size, first, count * element.size);
        gathered += count;
      }
    }
    walk_gathered();
  }

  void walk(PathNode* node, const shape::Map& map, std::size_t, const Column& maps) {
    PathNode* const keys = child(elements_of(node), "key");
    PathNode* const values = child(elements_of(node), "value");
    const Type& key_type = map.key();
    const Type& value_type = map.value();
    for (std::size_t i = 0; i < maps.count; ++i) {
      const std::size_t size = source_.size(map, maps[i]);
      const bool is_object = !is_columnar && source_.is_object(map, maps[i]);
      sink_.open_map(node, size, is_object);
      source_.each(map, maps[i], size, [&](const void* key, const void* mapped) {
        sink_.before_key(is_object);
        // Keys say which entry is which, so no selection leaves out any of one.
        value(is_columnar ? keys : nullptr, key_type, key);
        sink_.before_value(is_object);
        value(values, value_type, mapped);
        sink_.close_entry(is_object);
      });
      sink_.close_map(is_object);
    }
  }

  void walk(PathNode* node, const shape::Optional& optional, std::size_t, const Column& objects) {
    const Type& type = optional.value();
    for (std::size_t i = 0; i < objects.count; ++i) {
      const void* held = source_.value(optional, objects[i]);
      sink_.open_optional(node, optional, held != nullptr);
      if (held != nullptr) value(node, type, held);
      sink_.close_optional(optional, held != nullptr);
    }
  }

  void walk(PathNode* node, const shape::Variant& variant, std::size_t, const Column& objects) {
    for (std::size_t i = 0; i < objects.count; ++i) {
      const auto [index, held] = source_.held(variant, objects[i]);
      const shape::Alternative& alternative = variant.alternatives[index];
      sink_.open_variant(node, variant, index);
      value(child(node, alternative.name), alternative.type(), held);
      sink_.close_variant();
    }
  }

  void walk(PathNode* node, const shape::Adapted& adapted, std::size_t, const Column& objects) {
    const Type& type = adapted.stored();
    for (std::size_t start = 0; start < objects.count; start += block_size) {
      const Column block{objects[start], objects.stride,
                         std::min(block_size, objects.count - start)};
      source_.convert(adapted, block, [&](Column stored) { column(node, type, stored); });
    }
  }

  Sink& sink_;
  PathTree* paths_;
  Source source_;
};

}  // namespace reprise::detail
