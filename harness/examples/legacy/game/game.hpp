// Marches: towns on a ring road grow grain, and raise armies to take each other.
#pragma once

#include "dice.hpp"
#include "fixed.hpp"

#include <cstdint>
#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace marches {

class Town {
 public:
  Town(std::uint8_t id, std::uint32_t seed) : id_(id), owner_(id % 2), dice_(id + 1, seed) {}

  std::uint8_t id() const { return id_; }
  std::uint8_t owner() const { return owner_; }
  Fixed grain() const { return grain_; }
  Fixed walls() const { return walls_; }
  const Dice& dice() const { return dice_; }

 private:
  friend class Game;

  std::uint8_t id_;
  std::uint8_t owner_;
  Fixed grain_ = Fixed::of(20);
  Fixed walls_ = Fixed::of(5);
  Dice dice_;  // Its own, so that any worker may take any town.
};

class Army {
 public:
  const Town& home() const { return *home_; }
  const Town& target() const { return *target_; }
  Fixed miles_left() const { return miles_left_; }
  Fixed strength() const { return strength_; }

 private:
  friend class Game;

  Town* home_ = nullptr;
  Town* target_ = nullptr;
  Fixed miles_left_;
  Fixed strength_;
};

class Game {
 public:
  static constexpr std::uint8_t town_count = 8;

  explicit Game(std::uint32_t seed);
  Game(const Game&) = delete;  // Armies point into the towns.
  Game& operator=(const Game&) = delete;

  /// A command as it comes off the network: 'W' and a town builds walls, and 'M' and two towns
  /// marches from one on the other. False if it is not allowed.
  bool execute(std::string_view command);

  // A day is these three, in this order.
  void harvest();
  void march();
  void besiege();

  std::string serialize() const;
  /// Null if the bytes are no save of this game.
  static std::unique_ptr<Game> deserialize(std::string_view bytes);

  void set_threads(unsigned threads) { threads_ = threads; }
  std::uint32_t day() const { return day_; }
  const Dice& dice() const { return dice_; }
  const std::vector<Town>& towns() const { return towns_; }
  const std::list<Army>& armies() const { return armies_; }

 private:
  static void harvest(Town& town);

  unsigned threads_ = 2;
  std::uint32_t day_ = 0;
  Dice dice_;
  std::vector<Town> towns_;
  std::list<Army> armies_;
};

}  // namespace marches
