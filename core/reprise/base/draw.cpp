#include <reprise/base/draw.hpp>

#ifdef _WIN32
#include <boost/winapi/dll.hpp>
#elif !defined(__EMSCRIPTEN__)
#include <dlfcn.h>
#endif

namespace reprise::detail {

DrawSinkSlot* find_process_slot(DrawSinkSlot* own) {
  // The harness and the recorder define it, in formats/draw_log.cpp.
  [[maybe_unused]] constexpr const char* name = "reprise_draw_sink";
#ifdef _WIN32
  namespace winapi = boost::winapi;
  void* exported =
      reinterpret_cast<void*>(winapi::get_proc_address(winapi::GetModuleHandleW(nullptr), name));
#elif defined(__EMSCRIPTEN__)
  void* exported = nullptr;
#else
  void* exported = dlsym(RTLD_DEFAULT, name);
#endif
  return exported != nullptr ? static_cast<DrawSinkSlot*>(exported) : own;
}

}  // namespace reprise::detail
