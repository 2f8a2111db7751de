// A visitor's calls are kept as they came. A value is kept as its Type and its bare contents: an
// array of numbers, or of structs of them, in one copy, and any other a column at a time.
#include <reprise/recorder/snapshot.hpp>

#include <reprise/json/parse.hpp>
#include <reprise/state/json_forms.hpp>
#include <reprise/state/to_json.hpp>

#include <array>
#include <bit>

namespace reprise {
namespace {

enum class Call : std::uint8_t { field, list, element, value, leave };

// Records are copied in blocks that stay in the cache from one field to the next.
constexpr std::size_t snapshot_block = 512;

template <class Shape>
concept ScalarShape = std::is_same_v<Shape, shape::Boolean> ||
                      std::is_same_v<Shape, shape::Integer> || std::is_same_v<Shape, shape::Real>;

class SnapshotWriter final : public Visitor {
 public:
  explicit SnapshotWriter(Tape& tape) : tape_(tape) {}

 private:
  void enter_field(std::string_view name) override {
    tape_.put(Call::field);
    tape_.put_text(name);
  }
  void begin_list() override { tape_.put(Call::list); }
  void enter_element() override { tape_.put(Call::element); }
  void end_list() override { tape_.put(Call::leave); }
  void leave() override { tape_.put(Call::leave); }
  void visit_value(const void* object, const Type& type) override {
    if (is_scalar(type)) {  // Most of a game's own visit is these.
      return with_integer_type(type.size, false, [&](auto word) {
        std::memcpy(&word, object, sizeof word);
        tape_.put(Call::value, &type, word);
      });
    }
    tape_.put(Call::value, &type);
    add_one(type, object);
  }

  void add_one(const Type& type, const void* object) { add(type, {object, type.size, 1}); }

  void add(const Type& type, Column column) {
    std::visit(
        [&]<class Shape>(const Shape& form) {
          if constexpr (ScalarShape<Shape>) {
            with_integer_type(type.size, false,
                              [&](auto zero) { this->add_words<decltype(zero)>(column); });
          } else if constexpr (std::is_same_v<Shape, shape::Record>) {
            this->add_records(form, column);
          } else if constexpr (std::is_same_v<Shape, shape::Adapted>) {
            form.convert(column, [&](Column stored) { this->add(form.stored(), stored); });
          } else {
            for (std::size_t i = 0; i < column.count; ++i) this->add_object(form, column[i]);
          }
        },
        type.shape);
  }

  void add_records(const shape::Record& record, Column column) {
    const std::size_t count = record.holds_references ? 1 : column.count;
    for (std::size_t start = 0; start < column.count; start += count) {
      for (const shape::Field& field : record.fields) {
        if (field.type == nullptr) continue;
        add(field.type(), {field.get(column[start]), column.stride, count});
      }
    }
  }

  template <class Word>
  void add_words(Column column) {
    if (column.count == 1) return tape_.write(column.first, sizeof(Word));
    std::array<Word, snapshot_block> block;
    for (std::size_t i = 0; i < column.count; ++i) std::memcpy(&block[i], column[i], sizeof(Word));
    tape_.write(block.data(), column.count * sizeof(Word));
  }

  void add_object(const shape::Text& text, const void* object) { tape_.put_text(text.get(object)); }

  void add_object(shape::Raw, const void* object) {
    tape_.put_text(to_text(detail::as<Json>(object)));
  }

  void add_object(const shape::Sequence& sequence, const void* object) {
    const Type& element = sequence.element();
    sequence.each(object, [&](Column column) {
      const bool is_plain = column.count > 1 && column.stride == element.size &&
                            2 * plain_bytes(element) >= element.size;
      for (std::size_t start = 0; start < column.count; start += snapshot_block) {
        const std::size_t count = std::min(snapshot_block, column.count - start);
        tape_.put(static_cast<std::uint16_t>(count), is_plain);
        if (is_plain) {
          tape_.write(column[start], count * element.size);
        } else {
          add(element, {column[start], column.stride, count});
        }
      }
    });
    tape_.put(std::uint16_t{0});
  }

  void add_object(const shape::Map& map, const void* object) {
    tape_.put(map.size(object));
    map.each(object, [&](const void* key, const void* value) {
      add_one(map.key(), key);
      add_one(map.value(), value);
    });
  }

  void add_object(const shape::Optional& optional, const void* object) {
    const void* value = optional.get(object);
    tape_.put(value != nullptr);
    if (value != nullptr) add_one(optional.value(), value);
  }

  void add_object(const shape::Variant& variant, const void* object) {
    const std::size_t index = variant.index(object);
    tape_.put(index);
    add_one(variant.alternatives[index].type(), variant.alternatives[index].get(object));
  }

  Tape& tape_;
};

class SnapshotReader {
 public:
  explicit SnapshotReader(std::string_view bytes) : tape_(bytes) {}

  Json read_state() {
    return state_to_json([&](Visitor& visitor) { repeat_calls(visitor); });
  }

 private:
  void repeat_calls(Visitor& visitor) {
    while (!tape_.at_end()) {
      const auto call = tape_.get<Call>();
      if (call == Call::leave) return;
      if (call == Call::field) visitor.group(tape_.get_text(), [&] { repeat_calls(visitor); });
      if (call == Call::value) visitor.whole(read_one(*tape_.get<const Type*>()));
      if (call == Call::list) {
        Json::Array elements;
        while (tape_.get<Call>() == Call::element) elements.push_back(read_state());
        visitor.whole(Json(std::move(elements)));
      }
    }
  }

  Json read_one(const Type& type) { return std::move(read(type, 1).front()); }

  Json::Array read(const Type& type, std::size_t count) {
    Json::Array values(count);
    std::visit(
        [&]<class Shape>(const Shape& form) {
          if constexpr (ScalarShape<Shape>) {
            for (Json& value : values) value = to_json(tape_.take(type.size).data(), type);
          } else if constexpr (std::is_same_v<Shape, shape::Record>) {
            const std::size_t run = form.holds_references ? 1 : count;
            for (std::size_t start = 0; start < count; start += run) {
              this->read_records(form, std::span(values).subspan(start, run));
            }
          } else if constexpr (std::is_same_v<Shape, shape::Adapted>) {
            values = read(form.stored(), count);
          } else {
            for (Json& value : values) value = this->read_object(form);
          }
        },
        type.shape);
    return values;
  }

  void read_records(const shape::Record& record, std::span<Json> values) {
    const Json::SharedKeys keys = keys_of(record);
    for (Json& value : values) value = Json::object_with(keys);
    std::size_t place = 0;
    for (const shape::Field& field : record.fields) {
      if (field.type == nullptr) continue;
      Json::Array column = read(field.type(), values.size());
      for (std::size_t i = 0; i < values.size(); ++i) {
        values[i].if_object()->values()[place] = std::move(column[i]);
      }
      ++place;
    }
  }

  Json read_object(const shape::Text&) { return to_json(tape_.get_text()); }

  Json read_object(shape::Raw) { return parse_json(tape_.get_text(), "the state"); }

  Json read_object(const shape::Sequence& sequence) {
    Json::Array elements;
    while (const auto count = tape_.get<std::uint16_t>()) {
      const Type& type = sequence.element();
      for (Json& element : tape_.get<bool>() ? read_plain(type, count) : read(type, count)) {
        elements.push_back(std::move(element));
      }
    }
    return elements;
  }

  Json::Array read_plain(const Type& type, std::size_t count) {
    // An object's alignment divides its size.
    const std::size_t alignment = std::size_t{1} << std::countr_zero(type.size);
    std::vector<std::byte> room(type.size + alignment);
    void* object = room.data();
    std::size_t space = room.size();
    std::align(alignment, type.size, object, space);
    Json::Array values(count);
    for (Json& value : values) {
      std::memcpy(object, tape_.take(type.size).data(), type.size);
      value = to_json(object, type);
      if (value.if_object()) value.if_object()->share_keys_with(*values.front().if_object());
    }
    return values;
  }

  Json read_object(const shape::Map& map) {
    std::vector<std::pair<Json, Json>> entries(tape_.get<std::size_t>());
    for (auto& [key, value] : entries) {
      key = read_one(map.key());
      value = read_one(map.value());
    }
    return map_to_json(map, std::move(entries));
  }

  Json read_object(const shape::Optional& optional) {
    return tape_.get<bool>() ? optional_to_json(optional, read_one(optional.value())) : Json();
  }

  Json read_object(const shape::Variant& variant) {
    const shape::Alternative& held = variant.alternatives[tape_.get<std::size_t>()];
    Json written;
    written.set(held.name, read_one(held.type()));
    return written;
  }

  TapeReader tape_;
};

}  // namespace

void write_snapshot(StateView state, Tape& tape) {
  SnapshotWriter writer(tape);
  state(writer);
}

Json snapshot_to_json(std::string_view bytes) { return SnapshotReader(bytes).read_state(); }

}  // namespace reprise
