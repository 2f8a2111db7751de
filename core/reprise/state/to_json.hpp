#pragma once

#include <reprise/json/json.hpp>
#include <reprise/state/describe.hpp>
#include <reprise/state/visitor.hpp>

namespace reprise {

Json to_json(const void* object, const Type& type);

/// Any known type as JSON that from_json reads back to the bit. docs/formats.md has the mapping.
template <class T>
Json to_json(const T& value) {
  return to_json(std::addressof(value), type_of<T>());
}

Json state_to_json(StateView state);

}  // namespace reprise
