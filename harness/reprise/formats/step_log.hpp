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
  std::string name_of_gap(std::string_view outer) const;

  /// Takes the draws that were listed since the step before.
  Step end_step(std::string name, DrawLog& draws, FieldHashes fields);

 private:
  FieldHashes fields_;  // As they stood after the last step.
  std::string last_system_;
};

inline bool is_idle(const Step& step) { return step.changed.empty() && step.draws.value.empty(); }

}  // namespace reprise
