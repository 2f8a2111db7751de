// Rates, and the closed form that carries stocks forward under them.
#pragma once

#include <reprise/economy/graph.hpp>

#include <memory>
#include <span>

namespace reprise::economy {

namespace detail {
struct Workspace;
}

/// The evaluated rate of every edge, and the integrator's scratch space. Keep one for each world,
/// and use it from one thread at a time. It is never saved: build_flow restores it.
class Flow {
 public:
  /// Belongs to no economy until one from create_flow is assigned to it.
  Flow();
  Flow(const Flow& other);
  Flow(Flow&& other) noexcept;
  Flow& operator=(Flow other) noexcept;
  ~Flow();

  /// By Edge::slot.
  std::span<const double> rates() const;

  detail::Workspace* workspace() { return workspace_.get(); }

 private:
  friend Flow create_flow(const Economy& economy);

  std::unique_ptr<detail::Workspace> workspace_;
};

/// Allocates all that build_flow, integrate, rates_of and project will need.
Flow create_flow(const Economy& economy);

// Each function that takes a flow throws Error if it is of another economy or, build_flow aside,
// was never built; and if the stocks or the ratios are not of the economy's size and order.

/// Sets every rate to (per × scale) × gate ratio. Call it whenever one of those may have moved.
/// Throws Error if a scale or a ratio is not finite.
void build_flow(const Economy& economy, const Stocks& stocks, const GateRatios& ratios, Flow& flow);

/// The stocks `seconds` later, in one exact step, with no clamp. `out` may be `stocks`. Time that
/// is not positive changes nothing; time that is not finite is an Error.
void integrate(const Economy& economy, const Stocks& stocks, Flow& flow, double seconds,
               Stocks& out);

/// Each stock's change per second at this instant. For the change over a minute, integrate and
/// subtract. `out` may be `stocks`.
void rates_of(const Economy& economy, const Stocks& stocks, Flow& flow, Stocks& out);

}  // namespace reprise::economy
