#pragma once

#include <cstddef>

namespace reprise::testing {

/// How often this process has called operator new. Linking test_allocations replaces that operator.
std::size_t allocation_count();

}  // namespace reprise::testing
