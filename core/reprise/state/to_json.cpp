#include <reprise/state/to_json.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/state/json_forms.hpp>
#include <reprise/state/real_bits.hpp>

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cstring>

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
    std::string digits;
    append_number(digits, value);
    double shortest = 0;
    fast_float::from_chars(digits.data(), digits.data() + digits.size(), shortest);
    if (static_cast<float>(shortest) == value) return shortest;
  }
  return static_cast<double>(value);
}

struct Writer {
  const void* object;
  std::size_t size;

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
    return Json::Object{{{"hex", to_hex(bytes)}}, {}};
  }

  Json operator()(const shape::Record& record) const {
    Json::Object written;
    written.members.reserve(record.fields.size());
    for (const shape::Field& field : record.fields) {
      if (field.type == nullptr) continue;
      written.members.push_back(
          {std::string(field.name), to_json(field.get(object), field.type())});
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
              written.push_back(Writer{column[i], element.size}(element_shape));
            }
          });
        },
        element.shape);
    return written;
  }

  Json operator()(const shape::Map& map) const {
    std::vector<std::pair<Json, Json>> entries;
    map.each(object, [&](const void* key, const void* value) {
      entries.emplace_back(to_json(key, map.key()), to_json(value, map.value()));
    });
    return map_to_json(map, std::move(entries));
  }

  Json operator()(const shape::Optional& optional) const {
    const void* value = optional.get(object);
    if (value == nullptr) return {};
    return optional_to_json(optional, to_json(value, optional.value()));
  }

  Json operator()(const shape::Variant& variant) const {
    const shape::Alternative& held = variant.alternatives[variant.index(object)];
    Json written;
    written.set(held.name, to_json(held.get(object), held.type()));
    return written;
  }

  Json operator()(const shape::Adapted& adapted) const {
    Json written;
    adapted.convert({object, size, 1},
                    [&](Column stored) { written = to_json(stored.first, adapted.stored()); });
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
  void leave() override { open_.pop_back(); }
  void visit_value(const void* object, const Type& type) override {
    *open_.back() = to_json(object, type);
  }

  std::vector<Json*> open_;
};

}  // namespace

// An object where the keys allow it, so that a diff lines entries up by key.
Json map_to_json(const shape::Map& map, std::vector<std::pair<Json, Json>> entries) {
  const bool fits_an_object = map.has_unique_keys &&
                              (std::holds_alternative<shape::Integer>(map.key().shape) ||
                               std::holds_alternative<shape::Text>(map.key().shape)) &&
                              std::none_of(entries.begin(), entries.end(), [](const auto& entry) {
                                return entry.first.if_object() != nullptr;
                              });
  Json::Object by_key;
  Json::Array pairs;
  for (auto& [key, value] : entries) {
    if (fits_an_object) {
      by_key.members.push_back(
          {key.if_string() ? *key.if_string() : to_text(key), std::move(value)});
    } else {
      Json& pair = pairs.emplace_back();
      pair.set("key", std::move(key));
      pair.set("value", std::move(value));
    }
  }
  return fits_an_object ? Json(std::move(by_key)) : Json(std::move(pairs));
}

Json optional_to_json(const shape::Optional& optional, Json value) {
  if (!can_be_null(optional.value())) return value;
  Json::Array wrapped;
  wrapped.push_back(std::move(value));
  return wrapped;
}

Json to_json(const void* object, const Type& type) {
  return std::visit(Writer{object, type.size}, type.shape);
}

Json state_to_json(StateView state) { return JsonVisitor{}.run(state); }

}  // namespace reprise
