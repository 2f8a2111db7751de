#include <reprise/world/invariants.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/strict_fp.hpp>
#include <reprise/world/society.hpp>

#include <cmath>

namespace reprise::world {
namespace {

constexpr double books_tolerance = 1e-9;

Violation check_money(const World& world, const GameData& data) {
  const Books& books = world.books;
  const double sources = books.opening_money + books.minted + books.written_off + books.windfalls;
  double booked = sources - books.mishaps;
  double turnover = sources + books.mishaps;
  if (data.clearing == Clearing::fcfs) {
    booked += books.paid_to_sellers - books.spent_by_buyers;
    turnover += books.paid_to_sellers + books.spent_by_buyers;
  } else if (books.paid_to_sellers > books.spent_by_buyers * (1 + books_tolerance)) {
    return formatted("books.paid_to_sellers: sellers got {}, but buyers spent only {}",
                     books.paid_to_sellers, books.spent_by_buyers);
  }
  const double held = count_money(world);
  if (std::abs(held - booked) > books_tolerance * turnover) {
    return formatted("books: pops, factories and nations hold {} in money, but the books give {}",
                     held, booked);
  }
  return {};
}

Violation check_goods(const World& world) {
  for (const GoodId good : world.market.week.ids()) {
    const Flows& flows = world.market.week[good];
    const double came = flows.produced + flows.drawn;
    const double went = flows.bought + flows.unsold;
    // The floor is for amounts so small that doubles lose their relative precision.
    if (std::abs(came - went) > books_tolerance * (came + 1) || flows.drawn > flows.released) {
      return formatted("market.week[{}]: {} units came to market, but {} left it", index_of(good),
                       came, went);
    }
  }
  return {};
}

Violation check_people(const World& world) {
  const std::uint64_t booked = world.books.opening_people + world.books.births - world.books.deaths;
  const auto living = static_cast<std::uint64_t>(count_people(world));
  if (living != booked) {
    return formatted("pops.size: there are {} people, but the books give {}", living, booked);
  }
  return {};
}

}  // namespace

Violation check_world(const World& world, const GameData& data) {
  if (Violation violation = check_structure(world, data)) return violation;
  if (Violation violation = check_money(world, data)) return violation;
  if (Violation violation = check_goods(world)) return violation;
  return check_people(world);
}

}  // namespace reprise::world
