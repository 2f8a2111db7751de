// The shapes of standard containers, and of others that behave like them.
#pragma once

#include <reprise/state/element_names.hpp>
#include <reprise/state/type.hpp>

#include <algorithm>
#include <concepts>
#include <functional>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace reprise {

template <class T>
const Type& type_of();

namespace detail {

template <class T>
const T& as(const void* object) {
  return *static_cast<const T*>(object);
}

template <class T>
T& as(void* object) {
  return *static_cast<T*>(object);
}

template <class T>
concept Container = requires(const T& container) {
  std::begin(container);
  std::size(container);
};

template <class T>
concept MapContainer = Container<T> && requires { typename T::mapped_type; };

template <class T>
concept HashContainer = Container<T> && requires { typename T::hasher; };

template <class T>
concept HasUniqueKeys = requires(T& container, typename T::value_type entry) {
  container.insert(std::move(entry)).second;
};

template <class T>
using ElementOf = std::iter_value_t<decltype(std::begin(std::declval<const T&>()))>;

template <class T>
std::size_t size_of(const void* object) {
  return static_cast<std::size_t>(std::size(as<T>(object)));
}

// A hash container's own order differs between libraries, so its entries are sorted by key.
template <class T, class KeyOf, class Visit>
void each_entry_in_order(const T& container, KeyOf key_of, Visit visit) {
  if constexpr (HashContainer<T>) {
    static_assert(HasUniqueKeys<T>,
                  "reprise: equal keys in a hash container have no fixed order. Use std::multimap "
                  "or std::multiset.");
    using Key = typename T::key_type;
    std::vector<const typename T::value_type*> entries;
    entries.reserve(container.size());
    for (const auto& entry : container) entries.push_back(&entry);
    std::sort(entries.begin(), entries.end(), [&](const auto* a, const auto* b) {
      if constexpr (requires(const Key& key) { key < key; }) {
        return key_of(*a) < key_of(*b);
      } else {
        return order_key(&key_of(*a), type_of<Key>()) < order_key(&key_of(*b), type_of<Key>());
      }
    });
    for (const auto* entry : entries) visit(*entry);
  } else {
    for (const auto& entry : container) visit(entry);
  }
}

template <class T>
void each_element(const void* object, FunctionRef<void(Column)> visit) {
  using Element = ElementOf<T>;
  const T& container = as<T>(object);
  if constexpr (requires { std::data(container); }) {
    visit({std::data(container), sizeof(Element), size_of<T>(object)});
  } else {
    each_entry_in_order(container, std::identity{}, [&](const Element& element) {
      visit({std::addressof(element), sizeof(Element), 1});
    });
  }
}

template <class T>
concept Growable = requires(T& container) { container.clear(); };

template <class T>
void fill_sequence(void* object, bool has_more, FunctionRef<bool(void*)> read,
                   [[maybe_unused]] FunctionRef<std::size_t(std::size_t)> room) {
  using Element = ElementOf<T>;
  T& container = as<T>(object);
  if constexpr (Growable<T>) {
    container.clear();
    // Not for large elements: a short file could ask for a great deal of memory.
    constexpr bool reserves = sizeof(Element) <= 64 && requires {
      container.reserve(container.capacity());
      container.shrink_to_fit();
    };
    while (has_more) {
      if constexpr (reserves) {
        if (container.size() == container.capacity()) container.reserve(room(container.size()));
      }
      Element element{};
      has_more = read(std::addressof(element));
      if constexpr (requires { container.push_back(std::move(element)); }) {
        container.push_back(std::move(element));
      } else {
        container.insert(container.end(), std::move(element));
      }
    }
    if constexpr (reserves) {
      if (container.capacity() / 4 > container.size() && container.size() >= 4096)
        container.shrink_to_fit();
    }
  } else {
    for (Element& element : container) has_more = has_more && read(std::addressof(element));
  }
}

template <class T>
shape::Sequence sequence_shape() {
  using Element = ElementOf<T>;
  shape::Sequence sequence{&type_of<Element>, !Growable<T>,     &size_of<T>,
                           nullptr,           &each_element<T>, nullptr};
  if constexpr (requires(const T& container) { std::data(container); }) {
    sequence.data = [](const void* object) -> const void* { return std::data(as<T>(object)); };
  }
  if constexpr (Growable<T> ? std::default_initializable<Element> && std::movable<Element>
                            : std::is_same_v<decltype(*std::begin(std::declval<T&>())), Element&>) {
    sequence.fill = &fill_sequence<T>;
  }
  if constexpr (requires(T& container) {
                  { container.element_names } -> std::same_as<ElementNames&>;
                }) {
    sequence.names = [](const void* object) -> const ElementNames& {
      return as<T>(object).element_names;
    };
  }
  return sequence;
}

template <class T>
shape::Map map_shape() {
  using Key = typename T::key_type;
  using Value = typename T::mapped_type;
  shape::Map map{&type_of<Key>, &type_of<Value>, HasUniqueKeys<T>, &size_of<T>, nullptr, nullptr};
  map.each = [](const void* object, FunctionRef<void(const void*, const void*)> visit) {
    each_entry_in_order(
        as<T>(object), [](const auto& entry) -> const Key& { return entry.first; },
        [&](const auto& entry) { visit(&entry.first, &entry.second); });
  };
  if constexpr (std::default_initializable<Key> && std::default_initializable<Value> &&
                std::move_constructible<Value>) {
    map.fill = [](void* object, bool has_more, FunctionRef<bool(void*, void*)> read) {
      T& container = as<T>(object);
      container.clear();
      while (has_more) {
        Key key{};
        Value value{};
        has_more = read(&key, &value);
        container.emplace_hint(container.end(), std::move(key), std::move(value));
      }
    };
  }
  return map;
}

}  // namespace detail
}  // namespace reprise
