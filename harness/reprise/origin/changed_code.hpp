// Where one compiler built both sides: which functions' machine code differs. No origin lies in the
// others, and this needs no source files.
#pragma once

#include <reprise/origin/line_match.hpp>

namespace reprise {

/// For each side, whether each site of its recording is in such a function.
BySide<std::vector<bool>> sites_in_changed_code(BySide<const Recording*> sides);

}  // namespace reprise
