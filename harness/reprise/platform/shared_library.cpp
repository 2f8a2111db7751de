#include <reprise/platform/shared_library.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>

#ifdef __linux__
#include <dlfcn.h>

// Every sanitizer that replaces malloc defines it.
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_allocated_size(const volatile void*);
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

bool is_sanitized() {
#ifdef __linux__
  return &__sanitizer_get_allocated_size != nullptr;
#else
  return false;
#endif
}

}  // namespace reprise
