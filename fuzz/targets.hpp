// The project's own fuzz targets.
#pragma once

#include <reprise/base/error.hpp>
#include <reprise/search/fuzz/target.hpp>

#include <optional>

namespace reprise::fuzz {

std::vector<Target> all_targets();

/// What `make` gives, unless it refuses with an Error.
template <class Make>
auto unless_refused(Make make) -> std::optional<decltype(make())> {
  try {
    return make();
  } catch (const Error& error) {
    expect(*error.what() != 0, "a refusal gave no cause");
    return std::nullopt;
  }
}

void fuzz_numbers(std::string_view input);
void fuzz_economy_spec(std::string_view input);
void fuzz_lattice_save(std::string_view input);
void seal_lattice_save(Json& document);
void fuzz_golden(std::string_view input);
void fuzz_trace(std::string_view input);

}  // namespace reprise::fuzz
