// Whether Reprise can walk a type with no help, where type_of would stop the compiler to say no.
#pragma once

#include <reprise/state/describe.hpp>

namespace reprise {

/// Specialised by the file that `reprise describe` writes: see fields.hpp.
template <class T>
struct Fields;

namespace detail {

template <class T>
concept HasFields = requires { sizeof(Fields<T>); };

template <class T>
constexpr bool is_known();

template <template <class...> class Template, class... Parts>
constexpr bool are_parts_known(const Template<Parts...>*) {
  return (is_known<std::remove_cvref_t<Parts>>() && ...);
}

template <class T>
constexpr bool is_known() {
  if constexpr (Adapted<T> || Described<T> || std::is_arithmetic_v<T> || std::is_enum_v<T> ||
                std::is_same_v<T, Json> || std::is_same_v<T, std::monostate>) {
    return !HasFields<T>;
  } else if constexpr (is_a<T, std::optional> || is_a<T, std::variant> || is_a<T, std::pair> ||
                       is_a<T, std::tuple>) {
    return are_parts_known(static_cast<const T*>(nullptr));
  } else if constexpr (Container<T>) {
    return !HasFields<T> && is_known<ElementOf<T>>();
  } else {
    return false;
  }
}

}  // namespace detail
}  // namespace reprise
