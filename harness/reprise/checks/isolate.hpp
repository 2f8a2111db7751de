// After a mismatch. A replay that differed held several trials, and one fault can make several
// replays differ. This finds the checks that are really to blame, and locates each failure.
#pragma once

#include <reprise/checks/check.hpp>

#include <map>
#include <span>

namespace reprise {

/// Trials whose replay differed from the plain run.
struct Mismatch {
  Trials trials;
  Trials of_earlier_run;
  Finding seen;                ///< Only as precise as the checkpoints.
  bool ignores_draws = false;  ///< The two also differ in draws that a process makes only once.
};

struct Isolated {
  /// For the checks of those trials, and for `repeat` if chance is to blame.
  CheckResults results;
  /// Where a check fails only together with others: all of them.
  std::map<const Check*, Checks> combinations;
  bool varies = false;           ///< Two runs that were alike differed.
  bool is_intermittent = false;  ///< It varies, though the two runs made to test that agreed.
};

/// At least one of the results is a failure.
Isolated isolate(const CheckContext& context, const Trace& plain,
                 std::span<const Mismatch> mismatches);

}  // namespace reprise
