#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/ids.hpp>

namespace reprise {

EntityId mint_id(IdSource& source) {
  if (source.next >= IdSource::most) {
    throw Error(formatted("the id counter is at {}, and no ids are left", source.next));
  }
  return EntityId{source.next++};
}

EntityId as_entity_id(double saved, const IdSource& source) {
  const bool in_range = saved >= 0 && saved <= static_cast<double>(IdSource::most);
  const std::uint64_t whole = in_range ? static_cast<std::uint64_t>(saved) : 0;
  if (!in_range || static_cast<double>(whole) != saved) {
    throw Error(formatted("an id is a whole number from 0 to {}, not {}", IdSource::most, saved));
  }
  if (!was_minted(EntityId{whole}, source)) {
    throw Error(
        formatted("id {} is not below the counter, {}: the counter was not saved with its entities",
                  whole, source.next));
  }
  return EntityId{whole};
}

}  // namespace reprise
