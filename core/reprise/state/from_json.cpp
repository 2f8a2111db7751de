#include <reprise/state/from_json.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/real_bits.hpp>
#include <reprise/base/text.hpp>

#include <charconv>
#include <cstring>
#include <limits>

namespace reprise {
namespace {

template <class Named>
std::vector<std::string_view> names_of(std::span<const Named> items) {
  std::vector<std::string_view> names;
  for (const Named& item : items) names.emplace_back(item.name);
  return names;
}

template <class Named>
const Named& find_named(std::span<const Named> items, std::string_view name, JsonView place,
                        std::string_view what) {
  for (const Named& item : items) {
    if (item.name == name) return item;
  }
  place.fail(
      formatted("unknown {} {}; {}", what, in_quotes(name), suggestion(name, names_of(items))));
}

template <class Number>
bool parse_whole(std::string_view digits, Number& number, int base = 10) {
  const char* end = digits.data() + digits.size();
  const std::from_chars_result result = std::from_chars(digits.data(), end, number, base);
  return result.ec == std::errc{} && result.ptr == end;
}

template <class Real>
void read_real(JsonView json, void* object) {
  using Bits = RealBits<Real>;
  typename Bits::Word bits = 0;
  if (const std::string* text = json.json().if_string()) {
    if (*text == "inf" || *text == "-inf") {
      bits = Bits::infinity | (*text == "inf" ? 0 : Bits::sign);
    } else if (!text->starts_with("nan:") || !parse_whole(text->substr(4), bits, 16) ||
               !Bits::is_nan(bits)) {
      json.fail_expecting("a number");
    }
  } else {
    bits = std::bit_cast<typename Bits::Word>(static_cast<Real>(json.number()));
    if (!Bits::is_finite(bits)) json.fail_expecting("a number that fits a float");
  }
  std::memcpy(object, &bits, sizeof bits);
}

struct Reader {
  JsonView json;
  void* object;
  std::size_t size;
  Missing missing;
  JsonView holder;  // Is in the same file as `json`, and quicker to ask which that is.

  void read(const Json& part, void* into, const Type& type) const {
    std::visit(reader_of(part, into, type), type.shape);
  }

  Reader reader_of(const Json& part, void* into, const Type& type) const {
    const Json::Object* whole = json.json().if_object();
    return {json.view_of(part), into, type.size, missing,
            whole != nullptr && !whole->file().empty() ? JsonView(json.json()) : holder};
  }

  template <class Function>
  Function writable(Function function) const {
    if (function == nullptr) {
      json.fail(
          "this type cannot be loaded: it needs a default constructor, or an Adapter with from()");
    }
    return function;
  }

  void operator()(shape::Boolean) const { detail::as<bool>(object) = json.boolean(); }

  void operator()(const shape::Integer& integer) const {
    with_integer_type(size, integer.is_signed, [&](auto value) {
      using Integer = decltype(value);
      using Range = std::numeric_limits<Integer>;
      if (!integer.names.empty()) {
        if (json.json().if_string() == nullptr) {
          json.fail_expecting(formatted("a name such as {}", in_quotes(integer.names[0].name)));
        }
        value = static_cast<Integer>(find_named(integer.names, json.string(), json, "name").value);
      } else if constexpr (Range::is_signed) {
        value = static_cast<Integer>(json.integer(Range::min(), Range::max()));
      } else {
        value = static_cast<Integer>(json.natural(Range::max()));
      }
      std::memcpy(object, &value, sizeof value);
    });
  }

  void operator()(shape::Real) const {
    size == sizeof(float) ? read_real<float>(json, object) : read_real<double>(json, object);
  }

  void operator()(const shape::Text& text) const {
    if (json.json().find("hex") == nullptr) return writable(text.set)(object, json.string());
    json.allow_keys({"hex"});
    const std::optional<std::string> bytes = from_hex(json["hex"].string());
    if (!bytes) json["hex"].fail_expecting("pairs of hex digits");
    writable(text.set)(object, *bytes);
  }

  void operator()(const shape::Record& record) const {
    const Json::Object& members = json.object();
    for (std::size_t i = 0; i < members.size(); ++i) {
      const auto& [key, value] = members[i];
      const bool is_in_order = i < record.fields.size() && record.fields[i].name == key;
      const shape::Field& field = is_in_order
                                      ? record.fields[i]
                                      : find_named(record.fields, key, json.view_of(value), "key");
      if (field.type == nullptr) json.view_of(value).fail("a derived member is not stored");
      read(value, const_cast<void*>(field.get(object)), field.type());
    }
    if (members.size() == record.fields.size() || missing == Missing::keeps_its_default) return;
    for (const shape::Field& field : record.fields) {
      if (field.type == nullptr || json.json().find(field.name) != nullptr) continue;
      const auto* optional = std::get_if<shape::Optional>(&field.type().shape);
      if (optional == nullptr) json.fail(formatted("the key {} is missing", in_quotes(field.name)));
      writable(optional->reset)(const_cast<void*>(field.get(object)), false);
    }
  }

  void operator()(const shape::Sequence& sequence) const {
    if (sequence.names == nullptr) return read_elements(sequence);
    ElementNames names;
    if (json.json().if_object() == nullptr) {
      read_elements(sequence);
    } else {
      json.allow_keys({"names", "values"});
      Reader{json["values"], object, size, missing, holder}.read_elements(sequence);
      names = ElementNames(from_json<std::vector<std::string>>(json["names"]));
      if (names.list().size() > sequence.size(object))
        json.fail("there are more names than values");
    }
    const_cast<ElementNames&>(sequence.names(object)) = std::move(names);
  }

  void read_elements(const shape::Sequence& sequence) const {
    const Json::Array& elements = json.array();
    if (sequence.has_fixed_size && elements.size() != sequence.size(object)) {
      json.fail(formatted("expected a list of {}, found one of {}", sequence.size(object),
                          elements.size()));
    }
    const Type& type = sequence.element();
    const Json* next = elements.data();
    std::visit(
        [&](const auto& element_shape) {
          writable(sequence.fill)(object, elements.size(), [&](void* element) {
            reader_of(*next++, element, type)(element_shape);
          });
        },
        type.shape);
    if (sequence.size(object) != elements.size()) json.fail("an element of this set is repeated");
  }

  void operator()(const shape::Map& map) const {
    const Json::Object* by_key = json.json().if_object();
    const std::size_t count = by_key != nullptr ? by_key->size() : json.array().size();
    std::size_t next = 0;
    writable(map.fill)(object, count, [&](void* key, void* value) {
      if (by_key != nullptr) {
        const Json::Object::Member member = (*by_key)[next++];
        read_key(member, key, map.key());
        read(member.value, value, map.value());
      } else {
        const JsonView pair = json.at(next++);
        pair.allow_keys({"key", "value"});
        read(pair["key"].json(), key, map.key());
        read(pair["value"].json(), value, map.value());
      }
    });
    if (map.size(object) != count) json.fail("a key of this map is repeated");
  }

  void read_key(Json::Object::Member member, void* key, const Type& type) const {
    Json as_value = member.key;
    if (std::holds_alternative<shape::Integer>(type.shape)) {
      if (std::int64_t number = 0; parse_whole(member.key, number)) as_value = number;
      if (std::uint64_t number = 0; parse_whole(member.key, number)) as_value = number;
    }
    try {
      read_json(as_value, key, type, missing);
    } catch (const Error& error) {
      json.view_of(member.value).fail(formatted("in the key: {}", error.what()));
    }
  }

  void operator()(const shape::Optional& optional) const {
    void* value = writable(optional.reset)(object, !json.json().is_null());
    if (value == nullptr) return;
    if (!can_be_null(optional.value())) return read(json.json(), value, optional.value());
    if (json.array().size() != 1) json.fail("expected null, or a list of one value");
    read(json.array().front(), value, optional.value());
  }

  void operator()(const shape::Variant& variant) const {
    const Json::Object* chosen = json.json().if_object();
    if (chosen == nullptr || chosen->size() != 1) {
      json.fail_expecting(formatted("an object with one key, such as {{{}: ...}}",
                                    in_quotes(variant.alternatives[0].name)));
    }
    const auto& [name, value] = (*chosen)[0];
    const shape::Alternative& held = find_named(variant.alternatives, name, json, "kind");
    read(value, writable(held.emplace)(object), held.type());
  }

  void operator()(const shape::Adapted& adapted) const {
    bool is_read = false;
    try {
      writable(adapted.assign)(object, [&](void* stored) {
        read(json.json(), stored, adapted.stored());
        is_read = true;
      });
    } catch (const std::exception& error) {
      if (is_read) json.fail(error.what());  // The adapter refused, and does not know the place.
      throw;
    }
  }

  void operator()(shape::Raw) const {
    Json& copy = detail::as<Json>(object) = json.json();
    if (Json::Object* whole = copy.if_object(); whole && whole->file().empty()) {
      whole->set_file(holder.file());
    }
  }
};

}  // namespace

void read_json(JsonView json, void* object, const Type& type, Missing missing) {
  std::visit(Reader{json, object, type.size, missing, json}, type.shape);
}

}  // namespace reprise
