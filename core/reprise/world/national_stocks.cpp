#include <reprise/world/national_stocks.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/base/text.hpp>
#include <reprise/world/balance.hpp>

namespace reprise::world {
namespace {

constexpr double seconds_per_day = 86'400;

const economy::Economy& national_economy() {
  static const economy::Economy graph = economy::define_economy(
      {.nodes = {"scholars", "people", "research", "manpower"},
       .edges = {{.from = "scholars",
                  .to = "research",
                  .per = balance::research::points_per_scholar_day / seconds_per_day},
                 {.from = "people",
                  .to = "manpower",
                  .per = balance::research::manpower_per_head_day / seconds_per_day}}});
  return graph;
}

// The game's own clock: day 0 is instant 0.
economy::EpochMillis instant_of(double day) {
  return economy::EpochMillis(day * (1000 * seconds_per_day));
}

}  // namespace

StockProjector::StockProjector()
    : flow_(economy::create_flow(national_economy())),
      projected_(economy::zero_stocks(national_economy())) {
  economy::build_flow(national_economy(), projected_, economy::no_gates, flow_);
}

const economy::Stocks& StockProjector::project(const economy::Ledger& ledger, double day) {
  economy::project(national_economy(), ledger, flow_, instant_of(day), projected_);
  return projected_;
}

void StockProjector::commit(economy::Ledger& ledger, std::uint64_t day) {
  ledger.stocks = project(ledger, static_cast<double>(day));
  ledger.at_ms = instant_of(static_cast<double>(day));
}

economy::Ledger opening_ledger() {
  return {economy::zero_stocks(national_economy()), instant_of(0)};
}

void align_ledger(economy::Ledger& ledger) {
  if (ledger.stocks.element_names.empty()) return;
  const std::vector<economy::GoneStock> gone = align_stocks(national_economy(), ledger.stocks);
  if (!gone.empty())
    throw Error("nations[].stocks: there is no stock " + in_quotes(gone.front().node));
}

}  // namespace reprise::world
