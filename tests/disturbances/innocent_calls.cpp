// Uses of libm, listings, the heap and the locale whose results no disturbance may change.
#include <dirent.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <locale>
#include <vector>

#include "mill.hpp"

namespace mill {
namespace {

// So that the compiler leaves the call to the library.
template <class Real>
Real unknown(Real value) {
  const volatile Real hidden = value;
  return hidden;
}

template <class Real>
void compute_exact_results_in() {
  const auto x = [](double value) { return unknown(static_cast<Real>(value)); };
  for (int n = -100; n <= 100; ++n) {
    require(std::pow(x(2), x(n)) == std::ldexp(Real{1}, n), "pow(2, n)");
    require(std::log2(std::exp2(x(n))) == x(n), "log2");
  }
  require(std::pow(x(3), x(2)) == 9 && std::pow(x(10), x(6)) == 1'000'000, "pow");
  require(std::exp(x(0)) == 1 && std::log(x(1)) == 0 && std::log10(x(1000)) == 3, "exp and log");
  require(std::sin(x(0)) == 0 && std::cos(x(0)) == 1 && std::signbit(std::sin(x(-0.0))), "sin");
  require(std::hypot(x(3), x(4)) == 5 && std::abs(std::complex(x(3), x(4))) == 5, "hypot");
  require(std::cbrt(x(8)) == 2 && std::exp(x(-5000)) == 0, "cbrt and underflow");
  errno = 0;
  require(std::isinf(std::exp(x(1000))) && errno == ERANGE, "overflow");
  require(std::isnan(std::log(x(-1))) && errno == EDOM, "domain");
}

std::vector<std::string> rest_of(DIR* folder) {
  std::vector<std::string> names;
  while (const dirent* entry = readdir(folder)) names.emplace_back(entry->d_name);
  return names;
}

}  // namespace

void compute_exact_results() {
  compute_exact_results_in<float>();
  compute_exact_results_in<double>();
}

void list_in_every_way(const std::string& folder) {
  DIR* stream = opendir(folder.c_str());
  require(stream != nullptr, "opendir");
  std::vector<std::string> names = rest_of(stream);
  rewinddir(stream);
  require(readdir(stream)->d_name == names.at(0), "rewinddir");
  const long second = telldir(stream);
  const std::vector<std::string> rest = rest_of(stream);
  seekdir(stream, second);
  errno = 0;
  require(rest_of(stream) == rest && errno == 0, "seekdir");
  closedir(stream);

  std::sort(names.begin(), names.end());
  require(names == std::vector<std::string>{".", "..", "a", "b", "c"}, "readdir");
  require(std::distance(std::filesystem::directory_iterator(folder), {}) == 3, "iterator");
  dirent** sorted = nullptr;
  require(scandir(folder.c_str(), &sorted, nullptr, alphasort) == 5, "scandir");
  for (std::size_t i = 0; i < names.size(); ++i) {
    require(names[i] == sorted[i]->d_name, "scandir's order");
    std::free(sorted[i]);
  }
  std::free(static_cast<void*>(sorted));
}

void allocate_in_every_way() {
  for (std::size_t size = 1; size < 600'000; size += size / 3 + 1) {
    auto* zeroed = static_cast<char*>(unknown(std::calloc(size, 1)));
    const bool is_zeroed = std::count(zeroed, zeroed + size, 0) == static_cast<long>(size);
    std::free(zeroed);
    require(is_zeroed, "calloc");
    for (const std::size_t alignment : {16, 64, 4096}) {
      void* block = nullptr;
      require(posix_memalign(&block, alignment, size) == 0, "posix_memalign");
      require(unknown(reinterpret_cast<std::uintptr_t>(block)) % alignment == 0, "alignment");
      std::free(block);
    }
  }
  require(unknown(std::calloc(unknown(SIZE_MAX / 2 + 2), 2)) == nullptr, "calloc's overflow");
}

void load_the_users_locale() {
  const std::locale loaded("");
  require(std::setlocale(LC_ALL, "") != nullptr, "setlocale");
}

}  // namespace mill
