#include <reprise/platform/shared_library.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>

#ifdef __linux__
#include <dlfcn.h>
#endif

namespace reprise {

void* symbol_in_library(const char* library, [[maybe_unused]] const char* name) {
#ifdef __linux__
  // By name, since a static program cannot link dlopen without a warning.
  if (const auto open = reinterpret_cast<decltype(&dlopen)>(dlsym(RTLD_DEFAULT, "dlopen"))) {
    void* const loaded = open(library, RTLD_NOW);
    void* const symbol = loaded != nullptr ? dlsym(loaded, name) : nullptr;
    if (symbol == nullptr) throw Error(dlerror());
    return symbol;
  }
#endif
  throw Error(formatted("{} can be loaded only by a dynamically linked Linux program", library));
}

}  // namespace reprise
