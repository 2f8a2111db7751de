#include "game.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <thread>
#include <utility>

namespace marches {

Game::Game(std::uint32_t seed) : dice_(0, seed) {
  towns_.reserve(town_count);
  for (std::uint8_t id = 0; id < town_count; ++id) towns_.emplace_back(id, dice_.roll(65536));
}

bool Game::execute(std::string_view command) {
  constexpr Fixed cost = Fixed::of(10);
  const auto town_at = [&](std::size_t place) -> Town* {
    const auto id = place < command.size() ? static_cast<std::uint8_t>(command[place]) : town_count;
    return id < town_count ? &towns_[id] : nullptr;
  };
  Town* const town = town_at(1);
  Town* const target = town_at(2);
  if (town == nullptr || town->grain_ < cost) return false;
  if (command[0] == 'W' && command.size() == 2) {
    town->walls_ = std::min(town->walls_ + Fixed::of(2), Fixed::of(30));
  } else if (command[0] == 'M' && command.size() == 3 && target != nullptr && target != town) {
    const std::int64_t apart = std::abs(town->id_ - target->id_);
    Army& army = armies_.emplace_back();
    army.home_ = town;
    army.target_ = target;
    army.miles_left_ = Fixed::of(12 * std::min(apart, town_count - apart));
    army.strength_ = Fixed::of(6 + dice_.roll(6));
  } else {
    return false;
  }
  town->grain_ = town->grain_ - cost;
  return true;
}

void Game::harvest() {
  ++day_;
  std::atomic<std::size_t> next = 0;
  std::vector<std::thread> workers(threads_);
  for (std::thread& worker : workers) {
    worker = std::thread([&] {
      for (std::size_t i = next++; i < towns_.size(); i = next++) harvest(towns_[i]);
    });
  }
  for (std::thread& worker : workers) worker.join();
}

void Game::harvest(Town& town) {
  const Fixed crop = Fixed::of(town.dice_.roll(200), 100);
  town.grain_ = town.grain_ * Fixed::of(99, 100) + crop;
}

void Game::march() {
  for (Army& army : armies_) {
    if (army.miles_left_ <= Fixed{}) continue;
    army.miles_left_ = army.miles_left_ - Fixed::of(10 + dice_.roll(20), 10);
  }
}

void Game::besiege() {
  for (Army& army : armies_) {
    if (army.miles_left_ > Fixed{}) continue;
    Town& town = *army.target_;
    town.walls_ = town.walls_ - army.strength_ * Fixed::of(dice_.roll(30), 100);
    army.strength_ = army.strength_ - Fixed::of(1);
    if (town.walls_ > Fixed{}) continue;
    town.owner_ = army.home_->owner_;
    town.walls_ = std::exchange(army.strength_, {});
  }
  armies_.remove_if([](const Army& army) { return army.strength_ <= Fixed{}; });
}

}  // namespace marches
