// Builds the steps of a sample, for both the Tracer and the recorder. Call start_tick, and then
// end_step wherever a system starts or ends.
#pragma once

#include <reprise/formats/draw_log.hpp>

#include <string>
#include <string_view>

namespace reprise {

/// Cuts a tick into steps, each with its draws and the fields that it changed.
class StepLog {
 public:
  void start_tick(FieldHashes fields);

  /// The step's name for code that has run inside `outer`, but in no system of its own.
  StepName name_of_gap(const StepName& outer) const;

  /// Takes the draws that were listed since the step before.
  Step end_step(StepName name, DrawLog& draws, FieldHashes fields);

 private:
  FieldHashes fields_;  // As they stood after the last step.
  StepName last_system_;
};

/// The new hash of each path that changed; zero for one that went.
FieldHashes changes_between(const FieldHashes& before, const FieldHashes& after);

/// Whether the step drew nothing and changed nothing.
inline bool is_idle(const Step& step) { return step.changed.empty() && step.draws.value.empty(); }

}  // namespace reprise
