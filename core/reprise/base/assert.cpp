#include <reprise/base/assert.hpp>

#include <cstdio>
#include <cstdlib>

namespace reprise::detail {

void fail_assertion(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: a fault in Reprise itself: expected %s\n", file, line, condition);
  std::abort();
}

}  // namespace reprise::detail
