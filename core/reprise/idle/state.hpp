// What an idle game saves, and what its player can do.
#pragma once

#include <reprise/base/ids.hpp>
#include <reprise/economy/ledger.hpp>
#include <reprise/idle/game.hpp>

#include <variant>

namespace reprise::idle {

struct Lamp {
  EntityId id{};
  std::optional<economy::EpochMillis> out_since;  ///< Empty while it is lit.
};
BOOST_DESCRIBE_STRUCT(Lamp, (), (id, out_since))

/// A count for each item of the shop, saved with the items' names.
struct Purchases : std::vector<std::uint64_t> {
  using vector::vector;
  ElementNames element_names;
};

struct IdleState {
  /// The device's clock, in whole milliseconds since 1970.
  std::int64_t clock_ms = 0;
  economy::Ledger ledger;
  /// Since the last prestige.
  Purchases bought;
  /// By ascending id.
  std::vector<Lamp> lamps;
  IdSource ids;
  double credited_seconds = 0;
  /// Why production has stopped, if a stock would have overflowed. The next action clears it.
  std::optional<std::string> halted;
};
BOOST_DESCRIBE_STRUCT(IdleState, (),
                      (clock_ms, ledger, bought, lamps, ids, credited_seconds, halted))

/// The clock stops here, some 270,000 years on, where a browser's does.
inline constexpr std::int64_t last_clock_ms = 8'640'000'000'000'000;
/// A clock this little behind the ledger is waited for; one further behind is believed.
inline constexpr std::int64_t clock_drift_ms = 5'000;
inline constexpr std::uint64_t most_bought = 1'000'000'000'000'000;

enum class Amount { one, ten, max };
BOOST_DESCRIBE_ENUM(Amount, one, ten, max)

struct Buy {
  std::string item;
  Amount amount = Amount::one;
};
BOOST_DESCRIBE_STRUCT(Buy, (), (item, amount))

/// Lights a lamp that went out, for the dregs that it left.
struct Relight {
  EntityId lamp{};
};
BOOST_DESCRIBE_STRUCT(Relight, (), (lamp))

struct Prestige {};
BOOST_DESCRIBE_STRUCT(Prestige, (), ())

/// The game is closed for this long.
struct Away {
  double seconds = 0;
};
BOOST_DESCRIBE_STRUCT(Away, (), (seconds))

/// The device's clock jumps, either way. A jump forward cannot be told from an absence.
struct ShiftClock {
  double seconds = 0;
};
BOOST_DESCRIBE_STRUCT(ShiftClock, (), (seconds))

using IdleInput = std::variant<Buy, Relight, Prestige, Away, ShiftClock>;

/// Fits a loaded state to a game whose nodes or shop have been reordered or added to. Throws Error
/// if the player would lose something, and names it.
void align_state(const Game& game, IdleState& state);

/// Safe on any state, and any state that passes can be played on.
Violation check_state(const Game& game, const IdleState& state);

}  // namespace reprise::idle
