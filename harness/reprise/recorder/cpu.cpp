#include <reprise/recorder/cpu.hpp>

#include <reprise/base/format.hpp>

#include <array>
#include <cstdlib>
#include <fstream>
#include <thread>

#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

namespace reprise {
namespace {

std::string cpu_model() {
#if defined(_WIN32)
  const char* model = std::getenv("PROCESSOR_IDENTIFIER");
  return model != nullptr ? model : "";
#elif defined(__APPLE__)
  std::array<char, 256> model{};
  std::size_t size = model.size() - 1;
  sysctlbyname("machdep.cpu.brand_string", model.data(), &size, nullptr, 0);
  return model.data();
#else
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    // An ARM processor has a part number and no name.
    if (!line.starts_with("model name") && !line.starts_with("CPU part")) continue;
    if (const std::size_t colon = line.find(": "); colon != line.npos)
      return line.substr(colon + 2);
  }
  return {};
#endif
}

}  // namespace

std::string describe_cpu() {
  const std::string model = cpu_model();
  return formatted("{}, {}", model.empty() ? "an unknown CPU" : model,
                   counted(std::thread::hardware_concurrency(), "thread"));
}

}  // namespace reprise
