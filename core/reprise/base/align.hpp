// Lines up two sequences that are mostly the same, as a diff does.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace reprise {

/// The positions that match, in order.
using Alignment = std::vector<std::pair<std::size_t, std::size_t>>;

/// After a mismatch it skips as little as makes a few in a row match again. So it favours the
/// start, and takes time in proportion to the length; a shortest diff would do neither.
Alignment align(std::span<const std::uint64_t> a, std::span<const std::uint64_t> b);

}  // namespace reprise
