// xxHash picks its vectors at compile time, so this file alone is built with -mavx2.
#include <reprise/base/xxh3.hpp>

namespace reprise::detail {

constinit const Xxh3 xxh3_with_avx2 = xxh3_of_this_file();

}  // namespace reprise::detail
