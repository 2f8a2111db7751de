#include <reprise/checks/table.hpp>

#include <reprise/checks/probes.hpp>
#include <reprise/checks/uncovered_globals.hpp>
#include <reprise/run/catch_up.hpp>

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

Probes all_probes() {
  return {&fp_env_probe,   &finite_probe,       &invariants_probe,       &series_probe,
          &catch_up_probe, &rare_changes_probe, &uncovered_globals_probe};
}

// With either of these accepted, a pass would mean nothing.
bool can_be_known(const Check& check) {
  return &check != &run_check() && &check != &golden_check();
}

std::vector<std::string_view> acceptable_check_names() {
  std::vector<std::string_view> names;
  for (const Check* check : all_checks()) {
    if (can_be_known(*check)) names.push_back(check->name());
  }
  return names;
}

KnownFailures known_failures_in(const std::filesystem::path& folder,
                                const KnownFailuresChoice& choice) {
  const std::optional<std::filesystem::path> file = choice.file_for(folder);
  return file ? KnownFailures(*file, acceptable_check_names()) : KnownFailures();
}

}  // namespace reprise
