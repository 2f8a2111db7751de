#include <reprise/formats/step_log.hpp>

#include <algorithm>
#include <iterator>

namespace reprise {

FieldHashes changes_between(const FieldHashes& before, const FieldHashes& after) {
  FieldHashes changed;
  std::set_difference(after.begin(), after.end(), before.begin(), before.end(),
                      std::inserter(changed, changed.end()));
  for (const auto& [path, hash] : before) {
    if (!after.contains(path)) changed.emplace(path, Hash{});
  }
  return changed;
}

void StepLog::start_tick(FieldHashes fields) {
  fields_ = std::move(fields);
  last_system_ = {};
}

StepName StepLog::name_of_gap(const StepName& outer) const {
  const bool follows_a_system = outer.kind == StepKind::tick && !last_system_.empty();
  return follows_a_system ? StepName::after(last_system_) : outer;
}

Step StepLog::end_step(StepName name, DrawLog& draws, FieldHashes fields) {
  Step step;
  step.system = std::move(name);
  draws.take_step(step);
  step.changed = changes_between(fields_, fields);
  fields_ = std::move(fields);
  if (step.system.is_system()) last_system_ = step.system;
  return step;
}

}  // namespace reprise
