#include <reprise/run/disturbance.hpp>

#include <reprise/base/fill.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>

#include <cstdlib>

namespace reprise {

Environment environment_for(const Disturbances& disturbances, const Disturbances& held_steady) {
  ChildSetup setup;
  for (const Disturbance* disturbance : held_steady) disturbance->hold_steady(setup);
  for (const Disturbance* disturbance : disturbances) disturbance->prepare(setup);

  std::vector<std::string> tunables;
  if (const char* own = std::getenv("GLIBC_TUNABLES")) tunables.emplace_back(own);
  if (setup.heap_fill) {
    // glibc fills with the complement of this byte, and never fills blocks from its thread cache.
    tunables.push_back(
        formatted("glibc.malloc.perturb={}:glibc.malloc.tcache_count=0", 255 - *setup.heap_fill));
    setup.variables[detail::heap_fill_variable] = std::to_string(*setup.heap_fill);
  }
  tunables.insert(tunables.end(), setup.glibc_tunables.begin(), setup.glibc_tunables.end());
  if (!tunables.empty()) setup.variables["GLIBC_TUNABLES"] = joined(tunables, ":");
  return std::move(setup.variables);
}

}  // namespace reprise
