// How this library replaces a function of the C library, and reaches the one that it replaced.
//
// Another library's static initialiser may call us before our own have run, so each value here is
// found on first use. It is also found as we are loaded, since later a game may have changed its
// environment, or be waiting in dlopen, whose lock dlsym needs.
#pragma once

#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

// Begins the definition of the symbol `name`. The C++ name is another, so that the definition need
// not match the attributes in glibc's headers, which differ between releases.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define REPRISE_REPLACE(Result, name, parameters)                                             \
  extern "C" [[gnu::visibility("default")]] Result replaced_##name parameters __asm__(#name); \
  Result replaced_##name parameters
// NOLINTEND(bugprone-macro-parentheses)

// The function that REPRISE_REPLACE hides: glibc's, or that of a library such as jemalloc.
#define REPRISE_NEXT(name) (::reprise::preload::Next<decltype(replaced_##name), #name>::get())
// Before glibc 2.36, dlsym gives a function's oldest version, which may take other structures.
#define REPRISE_NEXT_VERSION(name, version) \
  (::reprise::preload::Next<decltype(replaced_##name), #name, version>::get())

namespace reprise::preload {

/// A string as a template's argument.
template <std::size_t size>
struct Name {
  constexpr Name(const char (&given)[size]) {
    for (std::size_t i = 0; i < size; ++i) text[i] = given[i];
  }
  char text[size]{};
};

template <class Function, Name name, Name version = "">
class Next {
 public:
  static Function* get() {
    static_cast<void>(&found_at_load_);
    void* address = address_.load(std::memory_order_relaxed);
    return reinterpret_cast<Function*>(address != nullptr ? address : find());
  }

 private:
  [[gnu::noinline]] static void* find() {
    void* address = version.text[0] != 0 ? dlvsym(RTLD_NEXT, name.text, version.text) : nullptr;
    if (address == nullptr) address = dlsym(RTLD_NEXT, name.text);
    address_.store(address, std::memory_order_relaxed);
    return address;
  }

  static inline std::atomic<void*> address_ = nullptr;
  static inline void* const found_at_load_ = find();
};

template <const char* variable>
class Switch {
 public:
  /// Zero if the variable is unset.
  static std::int64_t value() {
    static_cast<void>(&read_at_load_);
    const std::int64_t known = value_.load(std::memory_order_relaxed);
    return known != unread ? known : read();
  }

  static bool is_on() { return value() != 0; }

 private:
  [[gnu::noinline]] static std::int64_t read() {
    if (environ == nullptr) return 0;  // The loader is calling, and the C library is not yet up.
    const char* text = std::getenv(variable);
    const std::int64_t number = text != nullptr ? std::strtoll(text, nullptr, 10) : 0;
    value_.store(number, std::memory_order_relaxed);
    return number;
  }

  static constexpr std::int64_t unread = -1;
  static inline std::atomic<std::int64_t> value_ = unread;
  static inline const std::int64_t read_at_load_ = read();
};

}  // namespace reprise::preload
