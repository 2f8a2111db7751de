// States may be large, so two builds are asked for as little of them as will do: only the ticks
// whose hashes differ, and only the columns whose hashes differ.
#pragma once

#include <reprise/compare/comparison.hpp>

#include <cstdint>

namespace reprise {

/// The paths whose hashes differ at the end of a tick, or that only one side has.
FieldPaths differing_columns(const Sample& a, const Sample& b);
/// The same, just after a step, for two samples with steps whose tick started alike.
FieldPaths differing_columns(const Sample& a, const Sample& b, const StepName& after);

/// What to put in TraceRequest::columns, so that two states show every difference in these paths.
/// It is empty, which asks for whole states, where those are small or a build can give no less.
FieldPaths columns_to_ask_for(const TracePair& seen, const FieldPaths& differing);

/// A StateSource for two traces that have no states. It has both sides replay, for as many of the
/// next samples at a time as keeps their answers well below the limit on a trace's size.
class StateFetcher {
 public:
  using Replayer = FunctionRef<TracePair(TraceRequest)>;

  /// It borrows both.
  StateFetcher(const TracePair& traces, Replayer replay) : traces_(traces), replay_(replay) {}

  /// `tick` must be sampled in both traces.
  StatePair operator()(std::uint64_t tick);

 private:
  TraceRequest request_from(std::uint64_t tick) const;

  const TracePair& traces_;
  Replayer replay_;
  TracePair batch_;
  std::uint64_t bytes_of_a_state_ = 0;  // The longest text so far.
};

}  // namespace reprise
