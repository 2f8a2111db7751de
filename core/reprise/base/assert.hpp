// REPRISE_ASSERT states what a function relies on. It holds in every build, since a gate that has
// gone wrong must stop and not give a verdict. Bad input is an Error, never a failed assertion.
#pragma once

namespace reprise::detail {

[[noreturn]] void fail_assertion(const char* condition, const char* file, int line);

}  // namespace reprise::detail

#define REPRISE_ASSERT(condition)     \
  ((condition) ? static_cast<void>(0) \
               : ::reprise::detail::fail_assertion(#condition, __FILE__, __LINE__))
