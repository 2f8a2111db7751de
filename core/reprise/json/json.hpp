#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace reprise {

/// A JSON value that remembers its line, so that an error can point to it. Doubles are exact, and
/// members keep their order. To read one with good errors, use a JsonView.
///
/// A state that is migrated passes through here, so a value takes 16 bytes, and objects share their
/// keys. Any other large value goes through a JsonSink or a JsonReader.
class Json {
 public:
  class Object;
  using Array = std::vector<Json>;
  using Members = std::vector<std::pair<std::string, Json>>;

  /// All of an object but its values.
  struct Keys {
    std::vector<std::string> names;
    std::string file;  ///< Set on the outermost object that came from a file.
  };
  using SharedKeys = std::shared_ptr<Keys>;  ///< Copied before any change.

  Json() = default;
  template <std::same_as<bool> Bool>
  Json(Bool value) : held_{.boolean = value}, kind_(Kind::boolean) {}
  template <std::signed_integral Integer>
  Json(Integer value) : held_{.integer = value}, kind_(Kind::integer) {}
  template <std::unsigned_integral Integer>
    requires(!std::same_as<Integer, bool>)
  Json(Integer value) : held_{.natural = value}, kind_(Kind::natural) {}
  /// Must be finite. (to_json writes the others as strings.)
  Json(double value) : held_{.real = value}, kind_(Kind::real) {}
  Json(std::string value);
  Json(std::string_view value) : Json(std::string(value)) {}
  Json(const char* value) : Json(std::string(value)) {}
  Json(Array value);
  static Json object();
  static Json object(Members members);
  /// An object with a null for each key.
  static Json object_with(SharedKeys keys);

  Json(const Json& other);
  Json(Json&& other) noexcept
      : held_(other.held_), kind_(std::exchange(other.kind_, Kind::null)), line_(other.line_) {}
  Json& operator=(Json other) noexcept {
    std::swap(held_, other.held_);
    std::swap(kind_, other.kind_);
    line_ = other.line_;
    return *this;
  }
  ~Json() {
    if (kind_ >= Kind::string) release();
  }

  bool is_null() const { return kind_ == Kind::null; }
  bool is_number() const { return kind_ >= Kind::integer && kind_ <= Kind::real; }
  const bool* if_bool() const { return only(Kind::boolean, &held_.boolean); }
  const std::int64_t* if_signed() const { return only(Kind::integer, &held_.integer); }
  const std::uint64_t* if_unsigned() const { return only(Kind::natural, &held_.natural); }
  const double* if_double() const { return only(Kind::real, &held_.real); }
  const std::string* if_string() const { return kind_ == Kind::string ? held_.string : nullptr; }
  const Array* if_array() const { return kind_ == Kind::array ? held_.array : nullptr; }
  const Object* if_object() const { return kind_ == Kind::object ? held_.object : nullptr; }
  Array* if_array() { return kind_ == Kind::array ? held_.array : nullptr; }
  /// Adding or removing a member moves the object and its values.
  Object* if_object() { return kind_ == Kind::object ? held_.object : nullptr; }

  /// The nearest double to a number of any kind; 0 for anything else.
  double to_double() const {
    if (const double* number = if_double()) return *number;
    if (const std::uint64_t* number = if_unsigned()) return static_cast<double>(*number);
    return if_signed() != nullptr ? static_cast<double>(*if_signed()) : 0;
  }

  /// A member, or null if there is none or this is no object. Linear in the members.
  const Json* find(std::string_view key) const;
  Json* find(std::string_view key);
  /// Adds or replaces a member. A value that is no object becomes one.
  Json& set(std::string_view key, Json value);
  /// Removes a member and returns it, or null.
  Json take(std::string_view key);

  /// Counts from 1; 0 for a value that came from no text.
  std::uint32_t line() const { return line_; }
  void set_line(std::uint32_t line) { line_ = line; }

 private:
  // Those from `string` on own memory.
  enum class Kind : std::uint8_t { null, boolean, integer, natural, real, string, array, object };

  template <class T>
  const T* only(Kind kind, const T* value) const {
    return kind_ == kind ? value : nullptr;
  }
  void release() noexcept;

  union Held {
    std::uint64_t natural;
    std::int64_t integer;
    double real;
    bool boolean;
    std::string* string;
    Array* array;
    Object* object;
  } held_{};
  Kind kind_ = Kind::null;
  std::uint32_t line_ = 0;
};

/// Members in order: `for (const auto& [key, value] : object)`. Its values follow it in memory.
class alignas(Json) Json::Object {
 public:
  struct Member {
    const std::string& key;
    const Json& value;
  };
  struct Iterator {
    const Object* object;
    std::size_t index;

    Member operator*() const { return (*object)[index]; }
    void operator++() { ++index; }
    friend bool operator==(Iterator, Iterator) = default;
  };

  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  std::size_t size() const { return keys_->names.size(); }
  bool empty() const { return size() == 0; }
  Member operator[](std::size_t index) const { return {keys_->names[index], values()[index]}; }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }

  std::span<const std::string> keys() const { return keys_->names; }
  const SharedKeys& shared_keys() const { return keys_; }
  std::span<Json> values() { return {reinterpret_cast<Json*>(this + 1), size()}; }
  std::span<const Json> values() const { return {reinterpret_cast<const Json*>(this + 1), size()}; }

  const std::string& file() const { return keys_->file; }
  void set_file(std::string file);

 private:
  friend Json;
  explicit Object(SharedKeys keys) : keys_(std::move(keys)) {}
  ~Object() = default;

  Keys& own_keys();
  static Object* make(SharedKeys keys);

  SharedKeys keys_;
};

/// Compact text, with the shortest numbers that read back exactly.
std::string to_text(const Json& value);

}  // namespace reprise
