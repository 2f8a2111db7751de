#pragma once

#include <boost/describe/class.hpp>

#include <cstdint>

namespace reprise {

/// Names a thing in a world for good. An integer in a save, and no kind of index.
enum class EntityId : std::uint64_t {};

/// Hands out ids in order, and never one twice. Save it with the entities that it named.
struct IdSource {
  /// Up to here, an id is exact in a browser's numbers too.
  static constexpr std::uint64_t most = (std::uint64_t{1} << 53) - 1;

  std::uint64_t next = 0;
};
BOOST_DESCRIBE_STRUCT(IdSource, (), (next))

/// Throws Error once the counter has reached IdSource::most.
EntityId mint_id(IdSource& source);

constexpr bool was_minted(EntityId id, const IdSource& source) {
  return static_cast<std::uint64_t>(id) < source.next;
}

/// An id from a save. Throws Error unless it is a whole number that `source` has handed out.
EntityId as_entity_id(double saved, const IdSource& source);

}  // namespace reprise
