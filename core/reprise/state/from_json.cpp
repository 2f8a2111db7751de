#include <reprise/state/from_json.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/real_bits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/json/builder.hpp>
#include <reprise/json/cursor.hpp>

#include <charconv>
#include <cstring>
#include <limits>

namespace reprise {
namespace {

std::string_view name_of(const shape::Field& field) { return field.key.name; }
std::string_view name_of(std::string_view name) { return name; }
std::string_view name_of(const shape::Enumerator& named) { return named.name; }
std::string_view name_of(const shape::Alternative& named) { return named.name; }

template <class Number>
bool parse_whole(std::string_view digits, Number& number, int base = 10) {
  const char* end = digits.data() + digits.size();
  const std::from_chars_result result = std::from_chars(digits.data(), end, number, base);
  return result.ec == std::errc{} && result.ptr == end;
}

// "inf", "-inf", or "nan:" and the bits in hex.
template <class Real>
bool parse_non_finite(std::string_view text, typename RealBits<Real>::Word& bits) {
  using Bits = RealBits<Real>;
  bits = Bits::infinity | (text == "-inf" ? Bits::sign : 0);
  return text == "inf" || text == "-inf" ||
         (text.starts_with("nan:") && parse_whole(text.substr(4), bits, 16) && Bits::is_nan(bits));
}

/// Each `load` starts with the cursor before its value, and ends after it.
template <class Cursor>
class Loader {
 public:
  Loader(Cursor& cursor, Missing missing, FunctionRef<void()> before_adapter)
      : in_(cursor), missing_(missing), before_adapter_(before_adapter) {}

  REPRISE_ALWAYS_INLINE void load(void* object, const Type& type) {
    const JsonKind kind = in_.peek();
    const Value value{object, type.size, kind, in_.mark()};
    // Most values are these, and are spared an indirect call.
    if (const auto* real = std::get_if<shape::Real>(&type.shape)) return load(*real, value);
    if (const auto* whole = std::get_if<shape::Integer>(&type.shape)) return load(*whole, value);
    if (const auto* record = std::get_if<shape::Record>(&type.shape)) return load(*record, value);
    load_by_shape(type, value);
  }

 private:
  using Mark = typename Cursor::Mark;

  /// The next value, and where it goes.
  struct Value {
    void* object;
    std::size_t size;
    JsonKind kind;
    Mark mark;
  };

  void load_by_shape(const Type& type, const Value& value) {
    std::visit([&](const auto& shape) { this->load(shape, value); }, type.shape);
  }

  [[noreturn]] void fail(Mark mark, std::string_view cause) const {
    in_.place_of(mark).fail(cause);
  }

  // Has a JsonView read the marked value, since that says well what is wrong with one.
  template <class Read>
  auto read_slowly(Mark mark, Read read) const {
    Json value = in_.value_at(mark);
    if (Json::Object* object = value.if_object()) object->set_file({});
    try {
      return read(JsonView(value));
    } catch (const Error& error) {
      fail(mark, error.what());
    }
  }

  [[noreturn]] void fail_expecting(Mark mark, std::string_view what) const {
    fail(mark, formatted("expected {}, found {}", what, kind_and_value(in_.value_at(mark))));
  }

  void expect(const Value& value, JsonKind kind, std::string_view what) const {
    if (value.kind != kind) fail_expecting(value.mark, what);
  }

  Mark next_mark() {
    in_.peek();
    return in_.mark();
  }

  template <class Named>
  std::size_t find_named(std::span<const Named> items, std::string_view name, Mark mark,
                         std::string_view what) const {
    for (const Named& item : items) {
      if (name_of(item) == name) return static_cast<std::size_t>(&item - items.data());
    }
    std::vector<std::string_view> names;
    for (const Named& item : items) names.push_back(name_of(item));
    fail(mark, formatted("unknown {} {}; {}", what, in_quotes(name), suggestion(name, names)));
  }

  template <class Function>
  Function writable(Function function, Mark mark) const {
    if (function != nullptr) return function;
    fail(mark,
         "this type cannot be loaded: it needs a default constructor, or an Adapter with from()");
  }

  /// Reads an object that has just these keys, in any order. `read` is given each one's index.
  template <class Read>
  void load_members(std::initializer_list<std::string_view> keys, Read read) {
    const JsonKind kind = in_.peek();
    const Mark mark = in_.mark();
    expect({nullptr, 0, kind, mark}, JsonKind::object, "an object");
    unsigned seen = 0;
    for (in_.open(); in_.next_key();) {
      const std::size_t index = find_named(std::span(keys), in_.key(), next_mark(), "key");
      if ((seen & 1U << index) != 0) fail(mark, repeated_key_cause(in_.key()));
      seen |= 1U << index;
      read(index);
    }
    const auto missing = static_cast<std::size_t>(std::countr_one(seen));
    if (missing < keys.size()) fail_for_missing(mark, keys.begin()[missing]);
  }

  [[noreturn]] void fail_for_missing(Mark mark, std::string_view key) const {
    fail(mark, formatted("the key {} is missing", in_quotes(key)));
  }

  void load(shape::Boolean, const Value& value) {
    expect(value, JsonKind::boolean, "true or false");
    detail::as<bool>(value.object) = *in_.word().if_bool();
  }

  void load(const shape::Integer& integer, const Value& value) {
    with_integer_type(value.size, integer.is_signed, [&](auto zero) {
      using Integer = decltype(zero);
      const auto loaded = integer.names.empty()
                              ? this->template read_integer<Integer>(value)
                              : static_cast<Integer>(this->read_enumerator(integer, value));
      std::memcpy(value.object, &loaded, sizeof loaded);
    });
  }

  template <class Integer>
  Integer read_integer(const Value& value) {
    using Range = std::numeric_limits<Integer>;
    const auto check = [](JsonView json) {
      if constexpr (Range::is_signed) {
        return static_cast<Integer>(json.integer(Range::min(), Range::max()));
      } else {
        return static_cast<Integer>(json.natural(Range::max()));
      }
    };
    if (value.kind != JsonKind::number) return read_slowly(value.mark, check);
    const Json& number = in_.number();
    const std::uint64_t* natural = number.if_unsigned();
    if (natural && *natural <= std::uint64_t{Range::max()}) return static_cast<Integer>(*natural);
    try {
      return check(number);
    } catch (const Error& error) {
      fail(value.mark, error.what());
    }
  }

  std::uint64_t read_enumerator(const shape::Integer& integer, const Value& value) {
    if (value.kind != JsonKind::string) {
      fail_expecting(value.mark, formatted("a name such as {}", in_quotes(integer.names[0].name)));
    }
    return integer.names[find_named(integer.names, in_.string(), value.mark, "name")].value;
  }

  REPRISE_ALWAYS_INLINE void load(shape::Real, const Value& value) {
    value.size == sizeof(float) ? load_real<float>(value) : load_real<double>(value);
  }

  template <class Real>
  REPRISE_ALWAYS_INLINE void load_real(const Value& value) {
    typename RealBits<Real>::Word bits = 0;
    if (value.kind == JsonKind::number) {
      bits = std::bit_cast<decltype(bits)>(static_cast<Real>(in_.number().to_double()));
      if (!RealBits<Real>::is_finite(bits))
        fail_expecting(value.mark, "a number that fits a float");
    } else if (value.kind != JsonKind::string || !parse_non_finite<Real>(in_.string(), bits)) {
      fail_expecting(value.mark, "a number");
    }
    std::memcpy(value.object, &bits, sizeof bits);
  }

  void load(const shape::Text& text, const Value& value) {
    const auto set = writable(text.set, value.mark);
    if (value.kind == JsonKind::string) return set(value.object, in_.string());
    if (value.kind != JsonKind::object || in_.value_at(value.mark).find("hex") == nullptr) {
      fail_expecting(value.mark, "a string");
    }
    load_members({"hex"}, [&](std::size_t) {
      const Mark mark = next_mark();
      if (in_.peek() != JsonKind::string) fail_expecting(mark, "a string");
      const std::optional<std::string> bytes = from_hex(in_.string());
      if (!bytes) fail_expecting(mark, "pairs of hex digits");
      set(value.object, *bytes);
    });
  }

  void load(const shape::Record& record, const Value& value) {
    expect(value, JsonKind::object, "an object");
    in_.open();
    // Members nearly always come as we wrote them: all, and in order.
    const shape::Field* field = record.fields.data();
    const shape::Field* const end = field + record.fields.size();
    bool has_key = false;
    for (; field != end; ++field) {
      if (field->type == nullptr) continue;
      if (!in_.take_key(field->key)) {
        has_key = in_.next_key();
        if (!has_key || in_.key() != field->key.name) break;
      }
      load(const_cast<void*>(field->get(value.object)), *field->type);
    }
    if (field == end) has_key = in_.next_key();
    if (field == end && !has_key) return;
    load_in_any_order(record, value, static_cast<std::size_t>(field - record.fields.data()),
                      has_key);
  }

  // The rest of a struct, whose first `loaded` members are done.
  void load_in_any_order(const shape::Record& record, const Value& value, std::size_t loaded,
                         bool has_key) {
    std::vector<bool> is_loaded(record.fields.size());
    std::fill_n(is_loaded.begin(), loaded, true);
    for (; has_key; has_key = in_.next_key()) {
      const Mark mark = next_mark();
      const std::size_t index = find_named(record.fields, in_.key(), mark, "key");
      const shape::Field& field = record.fields[index];
      if (field.type == nullptr) fail(mark, "a derived member is not stored");
      if (is_loaded[index]) fail(mark, repeated_key_cause(in_.key()));
      is_loaded[index] = true;
      load(const_cast<void*>(field.get(value.object)), *field.type);
    }
    for (std::size_t i = loaded; i < record.fields.size() && missing_ == Missing::is_an_error;
         ++i) {
      const shape::Field& field = record.fields[i];
      if (field.type == nullptr || is_loaded[i]) continue;
      const auto* optional = std::get_if<shape::Optional>(&field.type->shape);
      if (optional == nullptr) fail_for_missing(value.mark, field.key.name);
      writable(optional->reset, value.mark)(const_cast<void*>(field.get(value.object)), false);
    }
  }

  void load(const shape::Sequence& sequence, const Value& value) {
    if (sequence.names == nullptr) return load_elements(sequence, value);
    std::vector<std::string> names;
    if (value.kind != JsonKind::object) {
      load_elements(sequence, value);
    } else {
      load_members({"names", "values"}, [&](std::size_t key) {
        if (key == 0) return load(&names, type_of<std::vector<std::string>>());
        const JsonKind kind = in_.peek();
        load_elements(sequence, {value.object, value.size, kind, in_.mark()});
      });
    }
    if (names.size() > sequence.size(value.object)) {
      fail(value.mark, "there are more names than values");
    }
    const_cast<ElementNames&>(sequence.names(value.object)) = ElementNames(std::move(names));
  }

  void load_elements(const shape::Sequence& sequence, const Value& value) {
    expect(value, JsonKind::list, "a list");
    const Type& type = sequence.element();
    const auto room = [&](std::size_t read) { return in_.expected_size(value.mark, read); };
    std::size_t count = 0;
    in_.open();
    bool has_more = in_.next_element();
    const auto read = [&](void* element) {
      load(element, type);
      ++count;
      return has_more = in_.next_element();
    };
    writable(sequence.fill, value.mark)(value.object, has_more, read, room);
    for (; has_more; has_more = in_.next_element(), ++count) in_.skip();
    const std::size_t size = sequence.size(value.object);
    if (size == count) return;
    fail(value.mark, sequence.has_fixed_size
                         ? formatted("expected a list of {}, found one of {}", size, count)
                         : "an element of this set is repeated");
  }

  void load(const shape::Map& map, const Value& value) {
    const bool is_object = value.kind == JsonKind::object;
    if (!is_object) expect(value, JsonKind::list, "a list");
    const auto next = [&] { return is_object ? in_.next_key() : in_.next_element(); };
    std::size_t count = 0;
    in_.open();
    writable(map.fill, value.mark)(value.object, next(), [&](void* key, void* mapped) {
      if (is_object) {
        load_key(key, map.key());
        load(mapped, map.value());
      } else {
        load_members({"key", "value"}, [&](std::size_t part) {
          part == 0 ? load(key, map.key()) : load(mapped, map.value());
        });
      }
      ++count;
      return next();
    });
    if (map.size(value.object) != count) fail(value.mark, "a key of this map is repeated");
  }

  void load_key(void* key, const Type& type) {
    const auto* text = std::get_if<shape::Text>(&type.shape);
    if (text != nullptr && text->set != nullptr) return text->set(key, in_.key());
    Json as_value = in_.key();
    if (std::holds_alternative<shape::Integer>(type.shape)) {
      if (std::int64_t number = 0; parse_whole(in_.key(), number)) as_value = number;
      if (std::uint64_t number = 0; parse_whole(in_.key(), number)) as_value = number;
    } else {
      before_adapter_();
    }
    try {
      read_json(as_value, key, type, missing_);
    } catch (const Error& error) {
      fail(next_mark(), formatted("in the key: {}", error.what()));
    }
  }

  void load(const shape::Optional& optional, const Value& value) {
    void* held = writable(optional.reset, value.mark)(value.object, value.kind != JsonKind::null);
    if (held == nullptr) return in_.skip();
    if (!can_be_null(optional.value())) return load(held, optional.value());
    expect(value, JsonKind::list, "a list");
    in_.open();
    const bool has_one = in_.next_element();
    if (has_one) load(held, optional.value());
    if (!has_one || in_.next_element()) fail(value.mark, "expected null, or a list of one value");
  }

  void load(const shape::Variant& variant, const Value& value) {
    if (value.kind == JsonKind::object && (in_.open(), in_.next_key())) {
      const shape::Alternative& held =
          variant.alternatives[find_named(variant.alternatives, in_.key(), value.mark, "kind")];
      load(writable(held.emplace, value.mark)(value.object), held.type());
      if (!in_.next_key()) return;
    }
    fail_expecting(value.mark, formatted("an object with one key, such as {{{}: ...}}",
                                         in_quotes(variant.alternatives[0].name)));
  }

  void load(const shape::Adapted& adapted, const Value& value) {
    bool is_read = false;
    try {
      writable(adapted.assign, value.mark)(value.object, [&](void* stored) {
        load(stored, adapted.stored());
        before_adapter_();
        is_read = true;
      });
    } catch (const std::exception& error) {
      if (is_read) fail(value.mark, error.what());  // The adapter refused, and knows no place.
      throw;
    }
  }

  void load(shape::Raw, const Value& value) { detail::as<Json>(value.object) = in_.tree(); }

  Cursor& in_;
  Missing missing_;
  FunctionRef<void()> before_adapter_;
};

}  // namespace

void read_json(JsonView json, void* object, const Type& type, Missing missing) {
  TreeCursor cursor(json);
  const auto nothing = [] {};
  Loader(cursor, missing, nothing).load(object, type);
}

void read_json_text(const JsonText& text, void* object, const Type& type, JsonDigest* digest,
                    FunctionRef<void()> before_adapter) {
  TextCursor cursor(text, JsonSyntax::strict, digest);
  Loader(cursor, Missing::is_an_error, before_adapter).load(object, type);
  cursor.expect_end();
}

}  // namespace reprise
