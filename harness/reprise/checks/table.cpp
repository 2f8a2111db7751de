#include <reprise/checks/table.hpp>

#include <algorithm>

namespace reprise {

std::vector<std::string_view> check_names() {
  std::vector<std::string_view> names;
  for (const Check* check : all_checks()) names.push_back(check->name());
  return names;
}

const Check* find_check(std::string_view name) {
  for (const Check* check : all_checks()) {
    if (check->name() == name) return check;
  }
  return nullptr;
}

Disturbances all_disturbances() {
  Disturbances disturbances;
  for (const Check* check : all_checks()) {
    if (const DisturbanceCheck* each = check->as_disturbance()) disturbances.push_back(each);
  }
  return disturbances;
}

std::vector<StartProbe> all_probes() {
  std::vector<StartProbe> probes;
  for (const Check* check : all_checks()) {
    const StartProbe probe = check->probe();
    if (probe != nullptr && std::count(probes.begin(), probes.end(), probe) == 0)
      probes.push_back(probe);
  }
  return probes;
}

}  // namespace reprise
