// Stocks, and the instant at which they are true: all the state that an economy has.
#pragma once

#include <reprise/economy/flow.hpp>

#include <compare>

namespace reprise::economy {

/// A calendar instant, in milliseconds since 1970. No number or duration converts to it, since a
/// frame's delta or a monotonic clock means nothing after a reload.
class EpochMillis {
 public:
  EpochMillis() = default;
  /// Throws Error unless it is finite.
  explicit EpochMillis(double since_1970) : since_1970_(since_1970) {
    if (!(since_1970 - since_1970 == 0)) refuse(since_1970);
  }

  double since_1970() const { return since_1970_; }
  EpochMillis plus_ms(double millis) const { return EpochMillis(since_1970_ + millis); }

  friend auto operator<=>(const EpochMillis&, const EpochMillis&) = default;

 private:
  [[noreturn]] static void refuse(double since_1970);

  double since_1970_ = 0;
};

struct Ledger {
  Stocks stocks;
  EpochMillis at_ms;

  friend bool operator==(const Ledger&, const Ledger&) = default;
};
BOOST_DESCRIBE_STRUCT(Ledger, (), (stocks, at_ms))

/// What a save held of a node that the economy no longer has.
struct GoneStock {
  std::string node;
  double amount;
};

/// Call it after a load. It puts the stocks in the economy's order, starts new nodes at zero, and
/// gives back those whose node has gone, to refund or to refuse. Stocks that were saved without
/// names keep their places, and more of those than there are nodes is an Error.
[[nodiscard]] std::vector<GoneStock> align_stocks(const Economy& economy, Stocks& stocks);

/// Throws Error, naming the node, unless there is one finite stock for each, in order.
const Stocks& expect_finite_stocks(const Economy& economy, const Stocks& stocks);

/// From the anchor to `at`; 0 if that is earlier.
double elapsed_seconds(const Ledger& ledger, EpochMillis at);

/// The stocks at `at`, for a frame to show: it commits nothing, allocates nothing, and does not
/// check that they are finite. Gives the elapsed seconds. The bits are those of integrate, but the
/// flow keeps the polynomial for as long as the ledger and the rates stay the same.
double project(const Economy& economy, const Ledger& ledger, Flow& flow, EpochMillis at,
               Stocks& out);

/// Credits `credited_seconds` of production and moves the anchor to `at`. An `at` before the anchor
/// changes nothing, so no interval is credited twice. Throws Error, naming the node, if a stock
/// would not be finite.
[[nodiscard]] Ledger advance(const Economy& economy, const Ledger& ledger, Flow& flow,
                             double credited_seconds, EpochMillis at);

/// Moves the anchor either way and credits nothing: what to do when the clock has been set back.
[[nodiscard]] Ledger reanchor(Ledger ledger, EpochMillis at);

}  // namespace reprise::economy

template <>
struct reprise::Adapter<reprise::economy::EpochMillis> {
  static double to(economy::EpochMillis at) { return at.since_1970(); }
  static economy::EpochMillis from(double since_1970) { return economy::EpochMillis(since_1970); }
};
