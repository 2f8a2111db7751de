#include <reprise/sim/simulation.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>

namespace reprise {

const Simulation& find_simulation(Simulations simulations, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Simulation& simulation : simulations) {
    if (simulation.name == name) return simulation;
    names.push_back(simulation.name);
  }
  throw Error(
      formatted("this program has no simulation {}; {}", in_quotes(name), suggestion(name, names)));
}

}  // namespace reprise
