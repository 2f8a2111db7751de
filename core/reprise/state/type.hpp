// A C++ type as data. describe.hpp makes one for each type, and the walk and the loader are
// compiled once, against these.
#pragma once

#include <reprise/base/function_ref.hpp>
#include <reprise/json/sink.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>

namespace reprise {

class ElementNames;
struct Type;

/// A function and not a pointer, so that a type can contain itself.
using TypeRef = const Type& (*)();

/// `count` objects of one type, `stride` bytes apart: an array, or one member of each element.
struct Column {
  const void* first;
  std::size_t stride;
  std::size_t count;

  const void* operator[](std::size_t index) const {
    return static_cast<const std::byte*>(first) + index * stride;
  }
};

// In each shape, the functions that write are null for a type that can only be read.
namespace shape {

struct Boolean {};

struct Enumerator {
  std::string_view name;
  std::uint64_t value;
};

/// Enums too; a described one has names.
struct Integer {
  bool is_signed;
  std::span<const Enumerator> names;
};

struct Real {};

struct Text {
  std::string_view (*get)(const void* object);
  void (*set)(void* object, std::string_view text);
};

struct Field {
  JsonKey key;
  const Type* type;  ///< Null for a Derived member.
  const void* (*find)(const void* object);
  /// False for a reference, and for an inherited member, whose base may be virtual.
  bool has_fixed_offset = false;
  /// Learnt from the first object, since a call for each member of each object is slow.
  mutable std::atomic<std::ptrdiff_t> offset{-1};

  const void* get(const void* object) const {
    const std::ptrdiff_t known = offset.load(std::memory_order_relaxed);
    return known >= 0 ? static_cast<const std::byte*>(object) + known : find_and_learn(object);
  }
  const void* find_and_learn(const void* object) const;
};

struct Record {
  std::span<const Field> fields;
  /// Its members lie outside it, as in std::tie, so those of many records make no Column.
  bool holds_references = false;
  std::string_view key{};  ///< See key_of.
};

struct Sequence {
  TypeRef element;
  bool has_fixed_size;
  std::size_t (*size)(const void* object);
  /// The first element. Null for a container that is not contiguous.
  const void* (*data)(const void* object);
  /// Gives the elements in order, in as few columns as it can.
  void (*each)(const void* object, FunctionRef<void(Column)> visit);
  /// Empties it and then, if `has_any`, has elements read until `read` says that no other follows.
  /// One of fixed size keeps the elements that were not read. When it has no room for another,
  /// `room` is told how many it has, and may give a count to make room for.
  void (*fill)(void* object, bool has_any, FunctionRef<bool(void* element)> read,
               FunctionRef<std::size_t(std::size_t count)> room);
  /// Null for a container that has no ElementNames.
  const ElementNames& (*names)(const void* object) = nullptr;
};

struct Map {
  TypeRef key;
  TypeRef value;
  bool has_unique_keys;
  std::size_t (*size)(const void* object);
  void (*each)(const void* object, FunctionRef<void(const void* key, const void* value)> visit);
  /// As for a Sequence.
  void (*fill)(void* object, bool has_any, FunctionRef<bool(void* key, void* value)> read);
};

struct Optional {
  TypeRef value;
  const void* (*get)(const void* object);
  void* (*reset)(void* object, bool has_value);
};

struct Alternative {
  std::string name;
  TypeRef type;
  const void* (*get)(const void* object);
  void* (*emplace)(void* object);
};

struct Variant {
  std::span<const Alternative> alternatives;
  std::size_t (*index)(const void* object);
};

/// A type that an Adapter turns into another.
struct Adapted {
  TypeRef stored;
  void (*convert)(Column objects, FunctionRef<void(Column stored)> visit);
  void (*assign)(void* object, FunctionRef<void(void* stored)> read);
};

/// A Json member, kept as it is.
struct Raw {};

}  // namespace shape

struct Type {
  using Shape = std::variant<shape::Boolean, shape::Integer, shape::Real, shape::Text,
                             shape::Record, shape::Sequence, shape::Map, shape::Optional,
                             shape::Variant, shape::Adapted, shape::Raw>;

  Type(std::size_t object_size, Shape object_shape);

  std::size_t size;
  Shape shape;
  /// The bytes of numbers in a type that holds nothing else, so that a copy of its bytes reads the
  /// same. Zero for any other type.
  std::size_t plain_bytes;
};

/// Whether a value of this type may be written as null, so that an optional must wrap it.
bool can_be_null(const Type& type);

/// Calls `use` with a zero of the fixed-width type that has this size and sign.
template <class Use>
decltype(auto) with_integer_type(std::size_t size, bool is_signed, Use&& use) {
  switch (size) {
    case 1: return is_signed ? use(std::int8_t{}) : use(std::uint8_t{});
    case 2: return is_signed ? use(std::int16_t{}) : use(std::uint16_t{});
    case 4: return is_signed ? use(std::int32_t{}) : use(std::uint32_t{});
    default: return is_signed ? use(std::int64_t{}) : use(std::uint64_t{});
  }
}

namespace detail {

/// The unqualified name of the type in a REPRISE_SIGNATURE of signature_of<T>.
std::string name_in_signature(std::string_view signature);

/// Names each alternative that has no name of its own, or shares one, by its index.
void make_names_unique(std::span<shape::Alternative> alternatives);

/// Orders keys that have no operator<.
std::uint64_t order_key(const void* object, const Type& type);

}  // namespace detail
}  // namespace reprise
