// type_of<T>() turns a Boost.Describe description into the Type that gives T its hash, JSON and
// diff.
#pragma once

#include <reprise/base/compiler.hpp>
#include <reprise/state/complete.hpp>
#include <reprise/state/containers.hpp>
#include <reprise/state/path.hpp>
#include <reprise/state/type.hpp>

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>
#include <boost/describe/enumerators.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>

namespace reprise {

/// Specialise this for a type that you cannot edit. Give `static Stored to(const T&)`, and to load
/// it also `static T from(Stored)`, where Stored is any type that Reprise knows.
template <class T>
struct Adapter;

/// Specialise this with the member that tells the elements of a list of T apart. Reports then name
/// an element by it.
template <class T>
inline constexpr std::string_view key_of{};

/// A cache: listed in the description, but neither hashed nor saved. Rebuild it in `heal`.
template <class T>
struct Derived {
  T value{};

  T& operator*() { return value; }
  const T& operator*() const { return value; }
  T* operator->() { return &value; }
  const T* operator->() const { return &value; }
};

namespace detail {

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
concept Adapted = requires(const T& object) { Adapter<T>::to(object); };

template <class T>
concept Described = boost::describe::has_describe_members<T>::value;

template <class T>
concept Pointer = std::is_pointer_v<T> || std::is_member_pointer_v<T> ||
                  (requires { typename T::element_type; } && !Container<T>);

template <class T>
const char* signature_of() {
  return REPRISE_SIGNATURE;
}

template <class T>
const Type* type_unless_derived() {
  if constexpr (is_a<T, Derived>) {
    return nullptr;
  } else {
    return &type_of<T>();
  }
}

// What an Adapter gives with std::tie is kept as values, so that there is something to load into.
template <class T>
struct AsValues {
  using type = T;
};
template <template <class...> class Tuple, class... Members>
  requires(is_a<Tuple<Members...>, std::tuple> || is_a<Tuple<Members...>, std::pair>) &&
          (std::is_copy_constructible_v<std::remove_cvref_t<Members>> && ...)
struct AsValues<Tuple<Members...>> {
  using type = Tuple<std::remove_cvref_t<Members>...>;
};

template <class T>
shape::Adapted adapted_shape() {
  using Given = std::remove_cvref_t<decltype(Adapter<T>::to(std::declval<const T&>()))>;
  using Stored = typename AsValues<Given>::type;
  shape::Adapted adapted{&type_of<Stored>, nullptr, nullptr};
  adapted.convert = [](Column objects, FunctionRef<void(Column)> visit) {
    struct Slot {  // Keeps a bool out of std::vector<bool>.
      Stored stored;
    };
    std::vector<Slot> slots;
    slots.reserve(objects.count);
    for (std::size_t i = 0; i < objects.count; ++i) {
      slots.push_back({Adapter<T>::to(as<T>(objects[i]))});
    }
    visit({slots.data(), sizeof(Slot), slots.size()});
  };
  if constexpr (requires(T& object) { object = Adapter<T>::from(Stored{}); }) {
    adapted.assign = [](void* object, FunctionRef<void(void*)> read) {
      Stored stored{};
      read(&stored);
      as<T>(object) = Adapter<T>::from(std::move(stored));
    };
  }
  return adapted;
}

// Whether `char` is signed depends on the target, so it counts as a byte everywhere.
template <class T>
inline constexpr bool is_signed_everywhere =
    std::is_signed_v<T> && !std::is_same_v<T, char> && !std::is_same_v<T, wchar_t>;

template <class T, template <class...> class List, class... Enumerators>
shape::Integer named_enum_shape(List<Enumerators...>) {
  using Underlying = std::underlying_type_t<T>;
  using Wide =
      std::conditional_t<is_signed_everywhere<Underlying>, Underlying, std::make_unsigned_t<T>>;
  static constexpr std::array<shape::Enumerator, sizeof...(Enumerators)> names{
      {{Enumerators::name, static_cast<std::uint64_t>(static_cast<Wide>(Enumerators::value))}...}};
  return {is_signed_everywhere<Underlying>, names};
}

template <class T, class Member>
const void* member_of(const void* object) {
  return std::addressof(as<T>(object).*Member::pointer);
}

template <class T, template <class...> class List, class... Members>
shape::Record record_shape(List<Members...>) {
  static_assert(is_fully_described<T>(),
                "reprise: this struct has a member that its BOOST_DESCRIBE_STRUCT leaves out. List "
                "it there; if it is a cache, make it a reprise::Derived<T> too.");
  static const std::array<shape::Field, sizeof...(Members)> fields{
      {{JsonKey(Members::name), type_unless_derived<DescribedType<Members>>(),
        &member_of<T, Members>, (Members::modifiers & boost::describe::mod_inherited) == 0}...}};
  return {fields, false, key_of<T>};
}

template <class T, std::size_t Index>
const void* get_of(const void* object) {
  return std::addressof(std::get<Index>(as<T>(object)));
}

template <class T, std::size_t... Index>
shape::Record tuple_shape(std::index_sequence<Index...>) {
  static const std::array<std::string, sizeof...(Index)> names{std::to_string(Index)...};
  static const std::array<shape::Field, sizeof...(Index)> fields{
      {{JsonKey(names[Index]), &type_of<std::remove_cvref_t<std::tuple_element_t<Index, T>>>(),
        &get_of<T, Index>, !std::is_reference_v<std::tuple_element_t<Index, T>>}...}};
  return {fields, (std::is_reference_v<std::tuple_element_t<Index, T>> || ...)};
}

template <class T>
shape::Optional optional_shape() {
  using Value = typename T::value_type;
  shape::Optional optional{&type_of<Value>, nullptr, nullptr};
  optional.get = [](const void* object) -> const void* {
    return as<T>(object) ? std::addressof(*as<T>(object)) : nullptr;
  };
  if constexpr (std::default_initializable<Value>) {
    optional.reset = [](void* object, bool has_value) -> void* {
      as<T>(object).reset();
      return has_value ? std::addressof(as<T>(object).emplace()) : nullptr;
    };
  }
  return optional;
}

template <class T, std::size_t Index>
shape::Alternative alternative_shape() {
  using Held = std::variant_alternative_t<Index, T>;
  shape::Alternative alternative{{}, &type_of<Held>, &get_of<T, Index>, nullptr};
  if constexpr (Described<Held>) alternative.name = name_in_signature(signature_of<Held>());
  if constexpr (std::default_initializable<Held>) {
    alternative.emplace = [](void* object) -> void* {
      return std::addressof(as<T>(object).template emplace<Index>());
    };
  }
  return alternative;
}

template <class T, std::size_t... Index>
shape::Variant variant_shape(std::index_sequence<Index...>) {
  static std::array alternatives{alternative_shape<T, Index>()...};
  make_names_unique(alternatives);
  return {alternatives, [](const void* object) { return as<T>(object).index(); }};
}

template <class T>
shape::Text text_shape() {
  shape::Text text{[](const void* object) { return std::string_view(as<T>(object)); }, nullptr};
  if constexpr (std::is_same_v<T, std::string>) {
    text.set = [](void* object, std::string_view value) { as<T>(object) = value; };
  }
  return text;
}

// Text, and not an Adapter to it, so that a map of paths is written as an object.
inline shape::Text field_path_shape() {
  return {[](const void* object) { return std::string_view(as<FieldPath>(object).text()); },
          [](void* object, std::string_view text) { as<FieldPath>(object) = FieldPath(text); }};
}

template <class T>
auto shape_of() {
  namespace describe = boost::describe;
  if constexpr (Adapted<T>) {
    return adapted_shape<T>();
  } else if constexpr (std::is_same_v<T, bool>) {
    return shape::Boolean{};
  } else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8) {
    return shape::Integer{is_signed_everywhere<T>, {}};
  } else if constexpr (describe::has_describe_enumerators<T>::value) {
    return named_enum_shape<T>(describe::describe_enumerators<T>{});
  } else if constexpr (std::is_enum_v<T>) {
    return shape::Integer{is_signed_everywhere<std::underlying_type_t<T>>, {}};
  } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
    return shape::Real{};
  } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) {
    return text_shape<T>();
  } else if constexpr (std::is_same_v<T, FieldPath>) {
    return field_path_shape();
  } else if constexpr (std::is_same_v<T, Json>) {
    return shape::Raw{};
  } else if constexpr (Described<T>) {
    constexpr unsigned all = describe::mod_any_access | describe::mod_inherited;
    return record_shape<T>(describe::describe_members<T, all>{});
  } else if constexpr (std::is_same_v<T, std::monostate>) {
    return shape::Record{};
  } else if constexpr (is_a<T, std::optional>) {
    return optional_shape<T>();
  } else if constexpr (is_a<T, std::variant>) {
    return variant_shape<T>(std::make_index_sequence<std::variant_size_v<T>>{});
  } else if constexpr (is_a<T, std::pair> || is_a<T, std::tuple>) {
    return tuple_shape<T>(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else if constexpr (MapContainer<T>) {
    return map_shape<T>();
  } else if constexpr (Container<T>) {
    return sequence_shape<T>();
  } else {
    static_assert(!Pointer<T>,
                  "reprise: a pointer differs from run to run. Store an index or an id, or give "
                  "the simulation its own visit().");
    static_assert(Pointer<T>,
                  "reprise: this type is not described. Add BOOST_DESCRIBE_STRUCT(Type, (), "
                  "(members...)) beside it, or specialise reprise::Adapter<Type>.");
    return shape::Record{};
  }
}

}  // namespace detail

template <class T>
const Type& type_of() {
  static const Type type{sizeof(T), detail::shape_of<std::remove_cv_t<T>>()};
  return type;
}

}  // namespace reprise
