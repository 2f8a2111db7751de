// How a simulation whose state cannot be described shows that state: see docs/adopting.md.
#pragma once

#include <reprise/base/compiler.hpp>
#include <reprise/base/function_ref.hpp>
#include <reprise/state/describe.hpp>

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace reprise {

class Visitor;

/// A state of any kind, as something that shows its fields to a visitor.
using StateView = FunctionRef<void(Visitor&)>;

namespace detail {

class PathTree;
struct PathNode;

/// One kind of call on a Visitor, at one path. A real game makes thousands of calls a tick, nearly
/// always in the same order, so each of these remembers which came next and spares a search.
struct VisitCall {
  /// An element ends where the next begins, or its list ends.
  enum class Kind : std::uint8_t { none, scalar, group, end_of_group, list, element, end_of_list };

  VisitCall* next = nullptr;
  TypeRef type = nullptr;  ///< Of a scalar: a number, a bool or an enum.
  std::string_view name{};
  Kind kind = Kind::none;
  std::uint8_t hashed_size = 8;
  std::uint8_t real_size = 0;  ///< Zero unless it is a float or a double.
  PathNode* node = nullptr;
  /// A scalar is a NaN if these of its bits come to more than `infinity`.
  std::uint64_t magnitude_bits = 0;
  std::uint64_t infinity = 0;
  VisitCall* next_before = nullptr;  ///< What `next` was until it last changed.
  PathNode* inside = nullptr;        ///< Where the visit stands after this call.
  VisitCall* end = nullptr;          ///< Of a group or a list.
  VisitCall* element = nullptr;      ///< Of a list.
  VisitCall* other_at_node = nullptr;
};

/// A call as it was made. A scalar is widened to 64 bits, with its sign if it is an integer.
struct MadeCall {
  const VisitCall* call;
  std::uint64_t bits;
};

/// Takes in a state as it is visited.
class StateSink {
 public:
  virtual void take_calls(std::span<const MadeCall> calls) = 0;
  /// The whole of the group or element at `node`.
  virtual void take_value(PathNode& node, const void* object, const Type& type) = 0;

 protected:
  ~StateSink() = default;
};

/// Has the state show itself to the sink.
void visit_state(StateView state, PathTree& paths, StateSink& sink);

template <class T>
concept Scalar = !Adapted<T> && sizeof(T) <= 8 &&
                 (std::is_integral_v<T> || std::is_enum_v<T> || std::is_same_v<T, float> ||
                  std::is_same_v<T, double>);

template <class T>
concept AdaptedToScalar =
    Adapted<T> && Scalar<std::remove_cvref_t<decltype(Adapter<T>::to(std::declval<const T&>()))>>;

template <Scalar T>
REPRISE_ALWAYS_INLINE std::uint64_t widened(const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return widened(static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (std::is_integral_v<T> && is_signed_everywhere<T>) {
    return static_cast<std::uint64_t>(std::int64_t{value});
  } else {
    // As bytes, since x87 changes a signalling NaN as it loads one.
    using Narrow = std::conditional_t<sizeof(T) == 1, std::uint8_t, std::uint16_t>;
    using Wide = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    std::conditional_t<sizeof(T) <= 2, Narrow, Wide> bits;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
  }
}

}  // namespace detail

/// Receives a state's named fields. A simulation calls these from its own `visit`. Names must be
/// unique within a group.
class Visitor {
 public:
  Visitor(const Visitor&) = delete;
  Visitor& operator=(const Visitor&) = delete;

  /// One value of any type that Reprise knows.
  template <class T>
  REPRISE_ALWAYS_INLINE void field(std::string_view name, const T& value) {
    if constexpr (detail::Scalar<T>) {
      add(find(Kind::scalar, name, &type_of<T>), detail::widened(value));
    } else if constexpr (detail::AdaptedToScalar<T>) {
      field(name, Adapter<T>::to(value));
    } else {
      group(name, [&] { whole(value); });
    }
  }

  /// Fields under a common name: `body()` visits them.
  template <class Body>
  void group(std::string_view name, Body&& body) {
    detail::VisitCall* const call = find(Kind::group, name, nullptr);
    add(call);
    body();
    add(call->end);
  }

  /// A list of records: `each(element)` visits the fields of one.
  template <class Range, class Each>
  void list(std::string_view name, const Range& elements, Each&& each) {
    detail::VisitCall* const call = find(Kind::list, name, nullptr);
    add(call);
    for (const auto& element : elements) {
      add(call->element);
      each(element);
    }
    add(call->end);
  }

  /// The same, where the field named `key` tells the elements apart. Reports then name an element
  /// by it. No hash changes.
  template <class Range, class Each>
  void list(std::string_view name, const Range& elements, std::string_view key, Each&& each) {
    name_key(*find(Kind::list, name, nullptr), key);
    list(name, elements, std::forward<Each>(each));
  }

  /// Makes `value` the whole of the current group or element, or of the state.
  template <class T>
  void whole(const T& value) {
    add_value(std::addressof(value), type_of<T>());
  }

 private:
  using Kind = detail::VisitCall::Kind;
  friend class ObjectVisitor;
  friend void detail::visit_state(StateView, detail::PathTree&, detail::StateSink&);
  friend std::uint64_t detail::order_key(const void*, const Type&);

  Visitor(detail::PathTree& paths, detail::StateSink& sink);

  REPRISE_ALWAYS_INLINE detail::VisitCall* find(Kind kind, std::string_view name, TypeRef type) {
    detail::VisitCall* const guess = last_->next;
    const bool is_of_the_kind = kind == Kind::scalar ? guess->type == type : guess->kind == kind;
    if (is_of_the_kind && guess->name.size() == name.size() &&
        std::char_traits<char>::compare(guess->name.data(), name.data(), name.size()) == 0)
        [[likely]] {
      return guess;
    }
    return look_up(kind, name, type);
  }

  // Calls reach the sink in batches, which costs far less than a virtual call for each.
  REPRISE_ALWAYS_INLINE void add(detail::VisitCall* call, std::uint64_t bits = 0) {
    if (end_ == batch_.data() + batch_.size()) [[unlikely]]
      flush();
    detail::MadeCall* const made = end_;
    *made = {call, bits};
    end_ = made + 1;
    last_ = call;
  }

  detail::VisitCall* look_up(Kind kind, std::string_view name, TypeRef type);
  void name_key(const detail::VisitCall& list, std::string_view key);
  void add_value(const void* object, const Type& type);
  void flush();

  detail::PathTree& paths_;
  detail::StateSink& sink_;
  detail::VisitCall* last_;
  std::array<detail::MadeCall, 1024> batch_;
  detail::MadeCall* end_ = batch_.data();
};

/// The one field of a game whose state is the bytes of its save.
inline constexpr std::string_view saved_bytes_field = "saved_bytes";

}  // namespace reprise
