// A nation's slow stocks are a ledger: committed each month, and projected in between.
#pragma once

#include <reprise/economy/ledger.hpp>

#include <cstdint>

namespace reprise::world {

/// Scholars yield research points, and people yield manpower.
namespace stock {
inline constexpr economy::Node scholars{0};
inline constexpr economy::Node people{1};
inline constexpr economy::Node research{2};
inline constexpr economy::Node manpower{3};
inline constexpr std::size_t count = 4;
}  // namespace stock

/// Carries ledgers forward without allocating. Use it from one thread at a time.
class StockProjector {
 public:
  StockProjector();

  /// The stocks on a day, which may have a fraction. Valid until the next call.
  const economy::Stocks& project(const economy::Ledger& ledger, double day);
  void commit(economy::Ledger& ledger, std::uint64_t day);

 private:
  economy::Flow flow_;
  economy::Stocks projected_;
};

/// Empty stocks, on the first day.
economy::Ledger opening_ledger();

/// Puts a loaded ledger in order by its names, if it has any. Throws Error for one that is unknown.
void align_ledger(economy::Ledger& ledger);

}  // namespace reprise::world
