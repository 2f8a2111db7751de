// The Mutator's changes to the structure of a JSON input: values, members, elements and lines.
#pragma once

#include <reprise/base/rng.hpp>
#include <reprise/search/fuzz/mutator.hpp>

namespace reprise::fuzz {

/// Makes one random change to a JSON file's values. There is at least one line, before and after.
void edit_lines(std::vector<Json>& lines, const Parts& parts, MutateBytes mutate_bytes, Rng& rng);

}  // namespace reprise::fuzz
