// Finds, at compile time, a member that an aggregate's description leaves out.
#pragma once

#include <boost/describe/bases.hpp>
#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>

#include <type_traits>

namespace reprise::detail {

template <class Pointer>
struct Pointee;
template <class Member, class Class>
struct Pointee<Member Class::*> {
  using type = std::remove_cv_t<Member>;
};

template <class Descriptor>
using DescribedType = typename Pointee<std::remove_cv_t<decltype(Descriptor::pointer)>>::type;

template <class Descriptor>
using BaseType = typename Descriptor::type;

template <class Ignored>
struct Anything {
  template <class T>
  operator T() const;
};

template <class T>
std::remove_all_extents_t<T> first_element_of();

// An aggregate is incomplete if it takes one more initializer than it has described parts. Each
// spelling misses some types (optionals, C arrays, reordered descriptions), so all are tried.
template <class T, class... Parts>
constexpr bool takes_another_initializer(boost::mp11::mp_list<Parts...>) {
  if constexpr (
      requires { T{{first_element_of<Parts>()}..., {}}; } ||
      requires { T{{first_element_of<Parts>()}..., Anything<T>{}}; }) {
    return true;
  } else if constexpr ((std::is_array_v<Parts> || ...)) {
    return false;
  } else {
    return requires { T{Anything<Parts>{}..., Anything<T>{}}; };
  }
}

template <class T>
constexpr bool is_fully_described() {
  if constexpr (std::is_aggregate_v<T>) {
    namespace describe = boost::describe;
    namespace mp = boost::mp11;
    using Bases = mp::mp_transform<BaseType, describe::describe_bases<T, describe::mod_public>>;
    using Own =
        mp::mp_transform<DescribedType, describe::describe_members<T, describe::mod_public>>;
    return !takes_another_initializer<T>(mp::mp_append<mp::mp_list<>, Bases, Own>{});
  } else {
    return true;
  }
}

}  // namespace reprise::detail
