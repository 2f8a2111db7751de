// Internal: where the objects of one visit lie, so that an address can be given by its place.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::detail {

/// Places are numbered, and zero is the whole state.
class Identities {
 public:
  std::size_t add_member(std::size_t outer, std::string_view name);
  std::size_t add_element(std::size_t list, std::size_t index);
  void name_element(std::size_t element, std::string key) {
    places_[element].name = std::move(key);
  }

  /// With a count, it is an array.
  void locate(std::size_t place, const void* first, std::size_t size,
              std::optional<std::size_t> count);
  /// Call this between the last `locate` and the first `place_of`.
  void sort();

  /// Nothing for an address that lies in nothing located.
  std::optional<std::string> place_of(const void* address, std::size_t size);

 private:
  struct Place {
    std::size_t outer = 0;
    std::string name;
    std::optional<std::size_t> index;
  };
  struct Object {
    std::uintptr_t begin;
    std::uintptr_t end;
    std::size_t size;  // Of one element.
    bool is_array;
    std::size_t place;
    const Object* outer = nullptr;
  };

  const Object* object_at(std::uintptr_t address, std::size_t size) const;
  std::string text_of(std::size_t place) const;

  std::vector<Place> places_{1};
  std::vector<Object> objects_;
};

}  // namespace reprise::detail
