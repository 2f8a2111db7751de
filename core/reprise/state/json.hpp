#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace reprise {

/// A JSON value that remembers its line, so that an error can point to it. Doubles are exact, and
/// members keep their order. To read one with good errors, use a JsonView.
class Json {
 public:
  struct Member;
  using Array = std::vector<Json>;
  struct Object {
    std::vector<Member> members;
    std::string file;  ///< Set on the outermost object that came from a file.
  };

  Json() = default;
  template <std::same_as<bool> Bool>
  Json(Bool value) : value_(value) {}
  template <std::signed_integral Integer>
  Json(Integer value) : value_(std::int64_t{value}) {}
  template <std::unsigned_integral Integer>
    requires(!std::same_as<Integer, bool>)
  Json(Integer value) : value_(std::uint64_t{value}) {}
  /// Must be finite. (to_json writes the others as strings.)
  Json(double value) : value_(value) {}
  Json(std::string value);
  Json(std::string_view value) : Json(std::string(value)) {}
  Json(const char* value) : Json(std::string(value)) {}
  Json(Array value);
  Json(Object value);
  static Json object();

  bool is_null() const { return value_.index() == 0; }
  bool is_number() const { return if_double() || if_signed() || if_unsigned(); }
  const bool* if_bool() const { return std::get_if<bool>(&value_); }
  const std::int64_t* if_signed() const { return std::get_if<std::int64_t>(&value_); }
  const std::uint64_t* if_unsigned() const { return std::get_if<std::uint64_t>(&value_); }
  const double* if_double() const { return std::get_if<double>(&value_); }
  const std::string* if_string() const { return unbox<std::string>(); }
  const Array* if_array() const { return unbox<Array>(); }
  const Object* if_object() const { return unbox<Object>(); }
  Array* if_array() { return unbox<Array>(); }
  Object* if_object() { return unbox<Object>(); }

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
  // Keeps a Json small, which matters for columns of numbers.
  template <class T>
  struct Box {
    explicit Box(T value) : held(std::make_unique<T>(std::move(value))) {}
    Box(const Box& other) : Box(*other.held) {}
    Box(Box&&) noexcept = default;
    Box& operator=(Box other) noexcept {
      held = std::move(other.held);
      return *this;
    }
    ~Box() = default;
    std::unique_ptr<T> held;
  };

  template <class T>
  T* unbox() const {
    const Box<T>* box = std::get_if<Box<T>>(&value_);
    return box != nullptr ? box->held.get() : nullptr;
  }

  std::variant<std::monostate, bool, std::int64_t, std::uint64_t, double, Box<std::string>,
               Box<Array>, Box<Object>>
      value_;
  std::uint32_t line_ = 0;
};

struct Json::Member {
  std::string key;
  Json value;
};

/// Appends the value as compact text, with the shortest numbers that read back exactly.
void append_json(std::string& text, const Json& value);
void append_json_string(std::string& text, std::string_view string);
std::string to_text(const Json& value);

}  // namespace reprise
