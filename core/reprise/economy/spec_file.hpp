// An economy as a JSON file, which a designer can edit. docs/economy.md has the format.
#pragma once

#include <reprise/economy/graph.hpp>
#include <reprise/json/view.hpp>

namespace reprise::economy {

struct EconomyFile {
  Economy economy;
  Stocks stocks;  ///< To start with.
};

/// Throws Error with file, line, path and cause. `other_keys` are for the caller to read.
EconomyFile read_economy(JsonView json, std::span<const std::string_view> other_keys = {});

/// The same from a file's text, which may have comments and trailing commas.
EconomyFile parse_economy(std::string_view text, std::string_view file);

}  // namespace reprise::economy
