#include <reprise/state/to_json.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/real_bits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/state/json_forms.hpp>

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cstring>
#include <map>

namespace reprise {
namespace {

template <class Real>
Json real_to_json(const void* object) {
  using Bits = RealBits<Real>;
  typename Bits::Word bits;
  std::memcpy(&bits, object, sizeof bits);
  if (Bits::is_nan(bits)) return formatted("nan:{:x}", bits);
  if (!Bits::is_finite(bits)) return (bits & Bits::sign) != 0 ? "-inf" : "inf";
  const auto value = std::bit_cast<Real>(bits);
  if constexpr (std::is_same_v<Real, float>) {
    // 0.1f is written as 0.1, unless reading that through a double would give another float.
    std::array<char, longest_number> digits;
    double shortest = 0;
    fast_float::from_chars(digits.data(), write_number(digits.data(), value), shortest);
    if (static_cast<float>(shortest) == value) return shortest;
  }
  return static_cast<double>(value);
}

/// The keys of each record and alternative, made once for all the objects of its type.
class TypeKeys {
 public:
  const Json::SharedKeys& of(const shape::Record& record) {
    Json::SharedKeys& keys = by_type_[record.fields.data()];
    if (!keys) keys = keys_of(record);
    return keys;
  }

  const Json::SharedKeys& of(const shape::Alternative& held) {
    Json::SharedKeys& keys = by_type_[&held];
    if (!keys) keys = std::make_shared<Json::Keys>(Json::Keys{{held.name}, {}});
    return keys;
  }

 private:
  std::map<const void*, Json::SharedKeys> by_type_;
};

// A state that is only shown goes by position, as its hash does.
enum class ListForm { with_names, by_position };

struct Writer {
  const void* object;
  std::size_t size;
  TypeKeys& keys;
  ListForm lists;

  Json write(const void* part, const Type& type) const {
    return std::visit(Writer{part, type.size, keys, lists}, type.shape);
  }

  Json operator()(shape::Boolean) const { return detail::as<std::uint8_t>(object) != 0; }

  Json operator()(const shape::Integer& integer) const {
    return with_integer_type(size, integer.is_signed, [&](auto value) -> Json {
      std::memcpy(&value, object, sizeof value);
      for (const shape::Enumerator& named : integer.names) {
        if (named.value == static_cast<std::uint64_t>(value)) return named.name;
      }
      return value;
    });
  }

  Json operator()(shape::Real) const {
    return size == sizeof(float) ? real_to_json<float>(object) : real_to_json<double>(object);
  }

  Json operator()(const shape::Text& text) const {
    const std::string_view bytes = text.get(object);
    if (is_utf8(bytes)) return bytes;
    return Json::object({{"hex", to_hex(bytes)}});
  }

  Json operator()(const shape::Record& record) const {
    Json written = Json::object_with(keys.of(record));
    Json* next = written.if_object()->values().data();
    for (const shape::Field& field : record.fields) {
      if (field.type != nullptr) *next++ = write(field.get(object), field.type());
    }
    return written;
  }

  Json operator()(const shape::Sequence& sequence) const {
    Json::Array written;
    written.reserve(sequence.size(object));
    const Type& element = sequence.element();
    std::visit(
        [&](const auto& element_shape) {
          sequence.each(object, [&](Column column) {
            for (std::size_t i = 0; i < column.count; ++i) {
              written.push_back(Writer{column[i], element.size, keys, lists}(element_shape));
            }
          });
        },
        element.shape);
    if (lists == ListForm::by_position || !sequence.names || sequence.names(object).empty()) {
      return written;
    }
    const std::span<const std::string> names = sequence.names(object).list();
    Json named;
    named.set("names", Json::Array(names.begin(), names.end()));
    named.set("values", std::move(written));
    return named;
  }

  Json operator()(const shape::Map& map) const {
    std::vector<std::pair<Json, Json>> entries;
    map.each(object, [&](const void* key, const void* value) {
      entries.emplace_back(write(key, map.key()), write(value, map.value()));
    });
    return map_to_json(map, std::move(entries));
  }

  Json operator()(const shape::Optional& optional) const {
    const void* value = optional.get(object);
    if (value == nullptr) return {};
    return optional_to_json(optional, write(value, optional.value()));
  }

  Json operator()(const shape::Variant& variant) const {
    const shape::Alternative& held = variant.alternatives[variant.index(object)];
    Json written = Json::object_with(keys.of(held));
    written.if_object()->values()[0] = write(held.get(object), held.type());
    return written;
  }

  Json operator()(const shape::Adapted& adapted) const {
    Json written;
    adapted.convert({object, size, 1},
                    [&](Column stored) { written = write(stored.first, adapted.stored()); });
    return written;
  }

  Json operator()(shape::Raw) const { return detail::as<Json>(object); }
};

class JsonVisitor final : public Visitor {
 public:
  Json run(StateView state) {
    Json root = Json::object();
    open_ = {&root};
    state(*this);
    return root;
  }

 private:
  void enter_field(std::string_view name) override {
    // A repeated name would make JSON that cannot be read again.
    std::string key(name);
    for (int repeat = 2; open_.back()->find(key) != nullptr; ++repeat) {
      key = formatted("{}#{}", name, repeat);
    }
    open_.push_back(&open_.back()->set(key, Json::object()));
  }
  void begin_list() override { *open_.back() = Json::Array{}; }
  void enter_element() override {
    open_.push_back(&open_.back()->if_array()->emplace_back(Json::object()));
  }
  void end_list() override {}
  void leave() override {
    open_.pop_back();
    Json::Array* list = open_.back()->if_array();
    if (list == nullptr || list->size() < 2) return;
    Json::Object* added = list->back().if_object();
    const Json::Object* before = list->end()[-2].if_object();
    if (added != nullptr && before != nullptr) added->share_keys_with(*before);
  }
  void visit_value(const void* object, const Type& type) override {
    TypeKeys keys;
    *open_.back() = std::visit(Writer{object, type.size, keys, ListForm::by_position}, type.shape);
  }

  std::vector<Json*> open_;
};

}  // namespace

Json::SharedKeys keys_of(const shape::Record& record) {
  Json::SharedKeys keys = std::make_shared<Json::Keys>();
  keys->names.reserve(record.fields.size());
  for (const shape::Field& field : record.fields) {
    if (field.type != nullptr) keys->names.emplace_back(field.name);
  }
  return keys;
}

// An object where the keys allow it, so that a diff lines entries up by key.
Json map_to_json(const shape::Map& map, std::vector<std::pair<Json, Json>> entries) {
  const bool fits_an_object = map.has_unique_keys &&
                              (std::holds_alternative<shape::Integer>(map.key().shape) ||
                               std::holds_alternative<shape::Text>(map.key().shape)) &&
                              std::none_of(entries.begin(), entries.end(), [](const auto& entry) {
                                return entry.first.if_object() != nullptr;
                              });
  Json::Members by_key;
  Json::Array pairs;
  static const auto pair_keys = std::make_shared<Json::Keys>(Json::Keys{{"key", "value"}, {}});
  for (auto& [key, value] : entries) {
    if (fits_an_object) {
      by_key.emplace_back(key.if_string() ? *key.if_string() : to_text(key), std::move(value));
    } else {
      const std::span<Json> pair =
          pairs.emplace_back(Json::object_with(pair_keys)).if_object()->values();
      pair[0] = std::move(key);
      pair[1] = std::move(value);
    }
  }
  return fits_an_object ? Json::object(std::move(by_key)) : Json(std::move(pairs));
}

Json optional_to_json(const shape::Optional& optional, Json value) {
  if (!can_be_null(optional.value())) return value;
  Json::Array wrapped;
  wrapped.push_back(std::move(value));
  return wrapped;
}

Json to_json(const void* object, const Type& type) {
  TypeKeys keys;
  return std::visit(Writer{object, type.size, keys, ListForm::with_names}, type.shape);
}

Json state_to_json(StateView state) { return JsonVisitor{}.run(state); }

}  // namespace reprise
