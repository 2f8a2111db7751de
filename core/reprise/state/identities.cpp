#include <reprise/state/identities.hpp>

#include <reprise/base/format.hpp>

#include <algorithm>
#include <set>

namespace reprise::detail {

std::size_t Identities::add_member(std::size_t outer, std::string_view name) {
  if (name.empty()) return outer;
  places_.push_back({outer, std::string(name), std::nullopt});
  return places_.size() - 1;
}

std::size_t Identities::add_element(std::size_t list, std::size_t index) {
  places_.push_back({list, {}, index});
  return places_.size() - 1;
}

void Identities::locate(std::size_t place, const void* first, std::size_t size,
                        std::optional<std::size_t> count) {
  const auto begin = reinterpret_cast<std::uintptr_t>(first);
  if (size * count.value_or(1) > 0)
    objects_.push_back({begin, begin + size * count.value_or(1), size, count.has_value(), place});
}

void Identities::sort() {
  // A key that an earlier element has, as free slots of a pool may, tells nothing apart.
  std::set<std::pair<std::size_t, std::string_view>> keys;
  for (Place& place : places_) {
    if (place.index && !place.name.empty() && !keys.emplace(place.outer, place.name).second)
      place.name.clear();
  }
  // Each object comes after those that hold it.
  std::stable_sort(objects_.begin(), objects_.end(), [](const Object& a, const Object& b) {
    return a.begin != b.begin ? a.begin < b.begin : a.end > b.end;
  });
  const Object* outer = nullptr;
  for (Object& object : objects_) {
    while (outer != nullptr && outer->end <= object.begin) outer = outer->outer;
    object.outer = std::exchange(outer, &object);
  }
}

// A struct and its first member share an address, so the size says which is meant. Failing that,
// as for a pointer to a base, it is the outermost that starts there, or the innermost round it.
const Identities::Object* Identities::object_at(std::uintptr_t address, std::size_t size) const {
  const auto after = std::ranges::upper_bound(objects_, address, {}, &Object::begin);
  const Object* of_its_size = nullptr;
  const Object* nearest = nullptr;
  for (const Object* each = after != objects_.begin() ? &*std::prev(after) : nullptr;
       each != nullptr; each = each->outer) {
    if (address >= each->end) continue;
    if (each->size == size && (address - each->begin) % size == 0) of_its_size = each;
    if (nearest == nullptr || each->begin == address) nearest = each;
  }
  return of_its_size != nullptr ? of_its_size : nearest;
}

std::string Identities::text_of(std::size_t place) const {
  if (place == 0) return {};
  const auto& [outer, name, index] = places_[place];
  const std::string start = text_of(outer);
  if (index) return start + '[' + (name.empty() ? std::to_string(*index) : name) + ']';
  return start.empty() ? name : start + '.' + name;
}

std::optional<std::string> Identities::place_of(const void* address, std::size_t size) {
  const auto number = reinterpret_cast<std::uintptr_t>(address);
  const Object* object = object_at(number, size);
  if (size != 0 && (object == nullptr || object->size != size)) {
    // What lies just past an array's end depends on the build.
    const Object* before = object_at(number - size, size);
    if (before != nullptr && before->is_array && before->size == size) object = before;
  }
  if (object == nullptr) return std::nullopt;
  const std::string text = object->place == 0 ? "(the state)" : text_of(object->place);
  return object->is_array ? formatted("{}[{}]", text, (number - object->begin) / object->size)
                          : text;
}

}  // namespace reprise::detail
