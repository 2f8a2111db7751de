#include <reprise/save/restore.hpp>

namespace reprise {

std::unique_ptr<Instance> restore(const Simulation& simulation, SaveFile save) {
  std::unique_ptr<Instance> instance;
  const SaveRules rules{simulation.name, simulation.save_version, simulation.migrations};
  load_save(std::move(save), rules, [&](const SaveFile& migrated) -> Violation {
    if (!simulation.has_save) return "this simulation has no save and load";
    instance = simulation.instantiate(migrated.config);
    instance->load(migrated.state, migrated.seed);
    instance->heal();
    return instance->check();
  });
  return instance;
}

}  // namespace reprise
