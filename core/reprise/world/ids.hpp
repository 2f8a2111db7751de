// Typed indices, so that a province's number cannot be used as a nation's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace reprise::world {

enum class NationId : std::uint16_t {};
enum class ProvinceId : std::uint16_t {};
enum class GoodId : std::uint8_t {};
enum class RecipeId : std::uint8_t {};
enum class TechId : std::uint8_t {};
enum class EventId : std::uint8_t {};

/// A culture goes by the number of the nation that speaks it.
using CultureId = NationId;

template <class Id>
constexpr std::uint32_t index_of(Id id) {
  return static_cast<std::uint32_t>(id);
}

template <class Id>
struct IdRange {
  struct Iterator {
    std::uint32_t index;

    Id operator*() const { return static_cast<Id>(index); }
    void operator++() { ++index; }
    friend bool operator==(Iterator, Iterator) = default;
  };
  std::uint32_t first;
  std::uint32_t past_last;

  Iterator begin() const { return {first}; }
  Iterator end() const { return {past_last}; }
};

/// A vector that only its own kind of id can index.
template <class Id, class T>
class Table : public std::vector<T> {
 public:
  using std::vector<T>::vector;

  T& operator[](Id id) { return std::vector<T>::operator[](index_of(id)); }
  const T& operator[](Id id) const { return std::vector<T>::operator[](index_of(id)); }
  bool has(Id id) const { return index_of(id) < this->size(); }
  std::uint32_t count() const { return static_cast<std::uint32_t>(this->size()); }
  IdRange<Id> ids() const { return {0, count()}; }
};

}  // namespace reprise::world
