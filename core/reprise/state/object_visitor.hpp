// A Visitor for objects that point to each other. A pointer is shown as the place of what it points
// to, such as "towns[3]", which is the same in every run. The C API and fields.hpp stand on this.
#pragma once

#include <reprise/base/hash.hpp>
#include <reprise/state/visitor.hpp>

#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace reprise {

namespace detail {
class Identities;
}

/// An empty name stands for the whole of the current element.
class ObjectVisitor {
 public:
  using Show = FunctionRef<void(ObjectVisitor&)>;

  /// Calls `show`. At its first pointer, that is called once more, to learn where everything lies.
  static void visit(Visitor& visitor, Show show);

  static Hash hash(Show show);

  /// Each begin needs an `end`. All four throw Error where they are out of turn.
  void begin_group(std::string_view name);
  void begin_list(std::string_view name, std::string_view key = {});
  void next_element();
  void end();

  /// One value of any type that Reprise knows.
  template <class T>
  void value(std::string_view name, const T& given) {
    expect_an_element();
    if (visitor_ != nullptr)
      return name.empty() ? visitor_->whole(given) : visitor_->field(name, given);
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
      note_value(name, static_cast<std::int64_t>(given));
  }

  /// Says where `count` objects of `size` bytes lie, for pointers to them. It shows no value.
  void locate(std::string_view name, const void* first, std::size_t size,
              std::optional<std::size_t> count = {});
  /// `size` is that of the type pointed to, or zero. Addresses that have no place are numbered, in
  /// the order in which they come.
  void pointer(std::string_view name, const void* address, std::size_t size);
  /// Nothing for an address that lies in nothing that is shown.
  std::optional<std::string> place_of(const void* address, std::size_t size);

  /// True only the first time, so that a shared object is shown once.
  bool meets(const void* address) { return met_.insert(address).second; }
  /// Whether this is the call that only learns where things lie.
  bool is_locating() const { return visitor_ == nullptr; }

 private:
  struct Level {
    detail::VisitCall* call = nullptr;  // Null while locating, and for a group with no name.
    bool is_list = false;
    std::size_t elements = 0;
    std::size_t outer_place = 0;
    std::size_t list_place = 0;
    std::string key{};
  };

  ObjectVisitor(Visitor* visitor, Show show, detail::Identities& identities)
      : visitor_(visitor), show_(show), identities_(identities) {}

  void run();
  Level& open(std::string_view name);
  void expect_an_element() const;
  void note_value(std::string_view name, std::int64_t given);

  Visitor* visitor_;
  Show show_;
  detail::Identities& identities_;
  bool has_located_ = false;
  std::vector<Level> open_;
  std::size_t place_ = 0;
  std::unordered_set<const void*> met_;
  std::unordered_map<const void*, std::size_t> elsewhere_;
};

}  // namespace reprise
