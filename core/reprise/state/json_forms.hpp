// How a record, a map and an optional are written, once their parts are JSON.
#pragma once

#include <reprise/json/json.hpp>
#include <reprise/state/type.hpp>

#include <utility>
#include <vector>

namespace reprise {

Json::SharedKeys keys_of(const shape::Record& record);

Json map_to_json(const shape::Map& map, std::vector<std::pair<Json, Json>> entries);

/// For an optional that has a value.
Json optional_to_json(const shape::Optional& optional, Json value);

}  // namespace reprise
