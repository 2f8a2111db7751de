// Comparing nothing is never a pass. This enforces that rule for traces, and Verdict::problem does
// so for the checks of a log.
#pragma once

#include <reprise/base/error.hpp>
#include <reprise/formats/result.hpp>
#include <reprise/formats/trace.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace reprise {

/// Selects the draws, where a field's path would stand.
inline constexpr std::string_view draws_selector = "draws";

/// Keeps track of whether two runs have been compared in all that was asked for.
class Evidence {
 public:
  /// `selectors` are fields' paths and draws_selector; with none, any field will do.
  explicit Evidence(std::vector<FieldPath> selectors);

  /// Takes two samples of one tick that agreed. `is_compared` says which paths counted.
  void add(const Sample& a, const Sample& b, FunctionRef<bool(const FieldPath&)> is_compared);

  /// Throws Error, with the reason, if some selector has nothing to show.
  void expect_enough() const;

 private:
  std::vector<FieldPath> unproven_;  // Selectors not yet compared.
  bool has_seen_a_tick_ = false;
  bool has_seen_a_field_ = false;
};

/// Throws Error if the run's state had no field at any sample.
void expect_some_field(const Trace& trace);

/// For trace files, which may each cover other ticks. Throws Error unless they were compared at the
/// end of the ticks that they share, and that is past tick 0.
void expect_shared_end(const Trace& a, const Trace& b);

}  // namespace reprise
