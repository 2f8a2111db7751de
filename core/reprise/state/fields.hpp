// What the file that `reprise describe` writes calls: see docs/describe.md. For each of a game's
// types, that file specialises Fields with `static void visit(const T&, FieldVisitor&)`.
#pragma once

#include <reprise/state/known.hpp>
#include <reprise/state/object_visitor.hpp>

#include <typeinfo>

namespace reprise {

/// As `using Subclasses` in a base's Fields, these are shown whole where a pointer owns one.
template <class... Types>
struct AnyOf {};

class FieldVisitor {
 public:
  explicit FieldVisitor(ObjectVisitor& out) : out_(out) {}

  /// A smart pointer is followed. Any other is shown as the place of what it points to.
  template <class T>
  void field(std::string_view name, const T& value) {
    show<false>(name, value);
  }

  /// The same for a raw pointer, or a container of them, that owns what it points to.
  template <class T>
  void owned(std::string_view name, const T& value) {
    show<true>(name, value);
  }

  /// An array that is given by a pointer and a count.
  template <class T, class Count>
  void array(std::string_view name, const T* first, Count count) {
    field(name, std::span(first, first != nullptr ? static_cast<std::size_t>(count) : 0));
  }

  /// Constant data. It is not hashed, and a pointer into it is shown by its index.
  template <class Table>
  void table(std::string_view name, const Table& rows) {
    out_.locate(name, std::data(rows), sizeof *std::data(rows), std::size(rows));
  }

  /// The elements of a class that derives from a container.
  template <class Range>
  void elements(std::string_view name, const Range& range) {
    show_list<false>(name, range);
  }

  template <class Base, class T>
  void base(const T& value) {
    Fields<Base>::visit((const Base&)value, *this);  // Only this cast reaches a private base.
  }

  template <class Body>
  void group(std::string_view name, Body&& body) {
    out_.begin_group(name);
    body();
    out_.end();
  }

 private:
  template <bool Owns, class T>
  void show(std::string_view name, const T& value) {
    if constexpr (detail::HasFields<T>) {
      group(name, [&] {
        out_.locate({}, std::addressof(value), sizeof value);
        Fields<T>::visit(value, *this);
      });
    } else if constexpr (detail::is_known<T>()) {
      out_.locate(name, std::addressof(value), sizeof value);
      if constexpr (requires { std::data(value); }) table(name, value);
      out_.value(name, value);
    } else if constexpr (std::is_pointer_v<T>) {
      if constexpr (Owns) {
        show_owned(name, value);
      } else {
        out_.pointer(name, address_in(value), size_of_target<T>());
      }
    } else if constexpr (detail::is_a<T, std::unique_ptr> || detail::is_a<T, std::shared_ptr>) {
      show_owned(name, value.get());
    } else if constexpr (detail::is_a<T, std::weak_ptr>) {
      field(name, value.lock().get());
    } else if constexpr (detail::is_a<T, std::reference_wrapper>) {
      field(name, std::addressof(value.get()));
    } else if constexpr (detail::Container<T> || requires { value.before_begin(); }) {
      show_list<Owns>(name, value);
    } else {
      show_wrapped<Owns>(name, value);
    }
  }

  template <bool Owns, class T>
  void show_wrapped(std::string_view name, const T& value) {
    if constexpr (detail::is_a<T, std::optional>) {
      group(name, [&] {
        out_.value("has_value", value.has_value());
        if (value) show<Owns>("value", *value);
      });
    } else if constexpr (detail::is_a<T, std::variant>) {
      group(name, [&] {
        out_.value("index", value.index());
        std::visit([&](const auto& held) { show<Owns>(std::to_string(value.index()), held); },
                   value);
      });
    } else if constexpr (detail::is_a<T, std::pair> || detail::is_a<T, std::tuple>) {
      int index = 0;
      const auto each = [&](const auto&... parts) {
        (show<Owns>(std::to_string(index++), parts), ...);
      };
      group(name, [&] { std::apply(each, value); });
    } else if constexpr (requires { typename T::value_compare; }) {
      // Each library lays a priority queue out in its own way.
      std::vector<typename T::value_type> in_order;
      for (T rest = value; !rest.empty(); rest.pop()) in_order.push_back(rest.top());
      if (!out_.is_locating()) show<Owns>(name, in_order);
    } else if constexpr (requires { typename T::container_type; }) {  // A queue or a stack.
      struct Opened : T {
        static const auto& inside(const T& adaptor) { return adaptor.*&Opened::c; }
      };
      show<Owns>(name, Opened::inside(value));
    } else if constexpr (requires { value.load(); }) {  // An atomic.
      show<Owns>(name, value.load());
    } else if constexpr (requires { value.to_ullong(); }) {  // A bitset.
      out_.value(name, value.to_string());
    } else if constexpr (requires {
                           typename T::period;
                           value.count();
                         }) {
      out_.value(name, value.count());
    } else if constexpr (requires {
                           T::max();
                           typename T::result_type;
                         }) {
      // Libraries lay a random engine out as they like, but agree on what it gives next.
      T engine = value;
      out_.value(name, engine());
    } else {
      static_assert(detail::HasFields<T>,
                    "reprise: this type has no Fields. Add it with `describe --type`, or leave the "
                    "member out.");
    }
  }

  template <bool Owns, class Range>
  void show_list(std::string_view name, const Range& range) {
    using Element = std::remove_cvref_t<decltype(*std::begin(range))>;
    out_.begin_list(name, key_in<Element>());
    const auto show_element = [&](const Element& element) {
      out_.next_element();
      if constexpr (detail::MapContainer<Range>) {
        show_key<false>("key", element.first);
        show<Owns>("value", element.second);
      } else if constexpr (requires { typename Range::key_type; }) {
        show_key<Owns>({}, element);
      } else {
        show<Owns>({}, element);
      }
    };
    // The order of a hash container depends on the library, and that of pointers on the run.
    if constexpr (detail::HashContainer<Range> ||
                  requires { requires detail::Pointer<typename Range::key_type>; }) {
      for (const auto& [rank, element] : ranked<Owns && !detail::MapContainer<Range>>(range))
        show_element(*element);
    } else {
      for (const auto& element : range) show_element(element);
    }
    out_.end();
  }

  // A number for what nothing shows would go by the order of addresses here.
  template <bool Owns, class Key>
  void show_key(std::string_view name, const Key& key) {
    if constexpr (std::is_pointer_v<Key> && !Owns) {
      out_.value(name, rank_of<Owns>(key));
    } else {
      show<Owns>(name, key);
    }
  }

  template <bool Owns, class Range>
  auto ranked(const Range& range) {
    using Key = typename Range::key_type;
    using Rank = std::pair<decltype(rank_of<Owns>(std::declval<Key>())), Hash>;
    std::vector<std::pair<Rank, const typename Range::value_type*>> entries;
    // Places are not known yet while they are being learnt. A rank must not follow a cycle.
    if (detail::Pointer<Key> &&
        (is_ranking_ || (std::is_pointer_v<Key> && !Owns && out_.is_locating())))
      return entries;
    for (const auto& entry : range) {
      if constexpr (detail::MapContainer<Range>) {
        entries.push_back({{rank_of<Owns>(entry.first),
                            detail::Pointer<Key> ? hash_for_rank<false>(entry.second) : Hash{}},
                           &entry});
      } else {
        entries.push_back({{rank_of<Owns>(entry), {}}, &entry});
      }
    }
    std::stable_sort(entries.begin(), entries.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    return entries;
  }

  template <bool Owns, class Key>
  auto rank_of(const Key& key) {
    if constexpr (std::is_pointer_v<Key> && !Owns) {
      return out_.place_of(address_in(key), size_of_target<Key>()).value_or("(elsewhere)");
    } else if constexpr (std::is_arithmetic_v<Key> || std::is_enum_v<Key> ||
                         std::is_same_v<Key, std::string>) {
      return key;
    } else {
      return hash_for_rank<Owns>(key);
    }
  }

  template <bool Owns, class T>
  static Hash hash_for_rank(const T& value) {
    return ObjectVisitor::hash([&](ObjectVisitor& out) {
      FieldVisitor inner(out);
      inner.is_ranking_ = true;
      inner.show<Owns>("key", value);
    });
  }

  template <class T>
  void show_owned(std::string_view name, const T* object) {
    group(name, [&] {
      out_.value("has_value", object != nullptr);
      if (object == nullptr) return;
      // Between two builds, fields that only one has are taken for a change of layout. So a value
      // that both have must say which fields follow.
      const bool is_shown_above = !out_.meets(address_in(object));
      out_.value("is_shown_above", is_shown_above);
      if (is_shown_above) return field("same_as", object);
      if constexpr (requires { typename Fields<T>::Subclasses; }) {
        if (show_subclass(*object, typename Fields<T>::Subclasses{})) return;
        out_.value("subclass", std::string());
      }
      field(detail::HasFields<T> ? "" : "value", *object);
    });
  }

  template <class T, class... Subclasses>
  bool show_subclass(const T& object, AnyOf<Subclasses...>) {
    const auto show_as = [&]<class Subclass>(const Subclass* derived) {
      if (derived == nullptr) return false;
      static const std::string type = detail::name_in_signature(detail::signature_of<Subclass>());
      out_.value("subclass", type);
      field({}, *derived);
      return true;
    };
    return (show_as(dynamic_cast<const Subclasses*>(&object)) || ...);
  }

  template <class Element>
  static constexpr std::string_view key_in() {
    if constexpr (detail::is_a<Element, std::unique_ptr> ||
                  detail::is_a<Element, std::shared_ptr>) {
      return key_of<typename Element::element_type>;
    } else {
      return key_of<std::remove_cv_t<std::remove_pointer_t<Element>>>;
    }
  }

  template <class T>
  static const void* address_in(T* pointer) {
    if constexpr (std::is_function_v<T>) {
      return reinterpret_cast<const void*>(pointer);
    } else {
      return const_cast<const std::remove_cv_t<T>*>(pointer);
    }
  }

  // A type with no Fields may be incomplete.
  template <class Pointer>
  static constexpr std::size_t size_of_target() {
    using Target = std::remove_cv_t<std::remove_pointer_t<Pointer>>;
    if constexpr (detail::HasFields<Target> || std::is_arithmetic_v<Target>) {
      return sizeof(Target);
    } else {
      return 0;
    }
  }

  ObjectVisitor& out_;
  bool is_ranking_ = false;
};

/// Shows these objects, which have Fields, as one state. Pointers may lead from one to another.
template <class... Roots>
void visit_fields(Visitor& visitor, const Roots&... roots) {
  ObjectVisitor::visit(visitor,
                       [&](ObjectVisitor& out) { (FieldVisitor(out).field({}, roots), ...); });
}

}  // namespace reprise
