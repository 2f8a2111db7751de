#include <reprise/base/format.hpp>
#include <reprise/base/strict_fp.hpp>
#include <reprise/base/text.hpp>
#include <reprise/economy/ledger.hpp>
#include <reprise/economy/workspace.hpp>

namespace reprise::economy {

void EpochMillis::refuse(double since_1970) {
  detail::fail_on_number("an instant (at_ms)", "finite", since_1970);
}

std::vector<GoneStock> align_stocks(const Economy& economy, Stocks& stocks) {
  const std::span<const std::string> names = stocks.element_names.list();
  if (stocks.size() > std::max(names.size(), economy.nodes().size())) {
    throw Error(formatted("stocks: there are {} for {}, and no names to tell which has gone",
                          stocks.size(), counted(economy.nodes().size(), "node")));
  }
  const std::vector<std::size_t> places =
      places_among(economy.nodes(), stocks.element_names, stocks.size());
  Stocks aligned = zero_stocks(economy);
  std::vector<GoneStock> gone;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] == aligned.size()) {
      gone.push_back({names[i], stocks.data()[i]});
    } else {
      aligned.data()[places[i]] = stocks.data()[i];
    }
  }
  stocks = std::move(aligned);
  return gone;
}

const Stocks& expect_finite_stocks(const Economy& economy, const Stocks& stocks) {
  detail::expect_stocks_of(economy.graph(), stocks);
  for (const double& stock : stocks) {
    if (std::isfinite(stock)) continue;
    const auto node = static_cast<Node>(&stock - stocks.data());
    detail::fail_on_number("the stock of " + in_quotes(economy.name(node)), "finite", stock);
  }
  return stocks;  // NOLINT(bugprone-return-const-ref-from-parameter): a copy would allocate.
}

double elapsed_seconds(const Ledger& ledger, EpochMillis at) {
  const double elapsed_ms = at.since_1970() - ledger.at_ms.since_1970();
  if (elapsed_ms > DBL_MAX) [[unlikely]] {
    return at.since_1970() / 1000 - ledger.at_ms.since_1970() / 1000;
  }
  return elapsed_ms > 0 ? elapsed_ms / 1000 : 0;
}

double project(const Economy& economy, const Ledger& ledger, Flow& flow, EpochMillis at,
               Stocks& out) {
  detail::Workspace& work = detail::built_workspace(economy, flow, ledger.stocks);
  const double seconds = elapsed_seconds(ledger, at);
  expand_and_evaluate(work, ledger.stocks.data(), seconds, detail::sized_output(economy, out));
  return seconds;
}

Ledger advance(const Economy& economy, const Ledger& ledger, Flow& flow, double credited_seconds,
               EpochMillis at) {
  Ledger next = ledger;
  if (at < ledger.at_ms) return next;
  integrate(economy, ledger.stocks, flow, credited_seconds, next.stocks);
  expect_finite_stocks(economy, next.stocks);
  next.at_ms = at;
  return next;
}

Ledger reanchor(Ledger ledger, EpochMillis at) {
  ledger.at_ms = at;
  return ledger;
}

}  // namespace reprise::economy
