// Makes seed inputs for the fuzzer from a type's description.
#pragma once

#include <reprise/base/rng.hpp>
#include <reprise/json/json.hpp>
#include <reprise/state/type.hpp>

namespace reprise::fuzz {

/// A small random value of the type, as JSON. It shows the mutator what no played game happens to
/// hold: each kind of input, and the elements of lists that start empty.
Json example_of(const Type& type, Rng& rng);

}  // namespace reprise::fuzz
