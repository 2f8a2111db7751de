// A save is a list of little-endian 32-bit words. Pointers are stored as ids.
#include "game.hpp"

namespace marches {
namespace {

constexpr std::uint32_t magic = 0x3148434d;  // "MCH1"

class Writer {
 public:
  std::string bytes;

  void word(std::uint32_t value) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
  }
  void fixed(Fixed value) { word(static_cast<std::uint32_t>(value.raw())); }
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  bool is_good() const { return is_good_; }
  bool at_end() const { return rest_.empty(); }

  std::uint32_t word() {
    is_good_ = is_good_ && rest_.size() >= 4;
    if (!is_good_) return 0;
    std::uint32_t value = 0;
    for (int i = 3; i >= 0; --i) value = value << 8 | static_cast<std::uint8_t>(rest_[i]);
    rest_.remove_prefix(4);
    return value;
  }
  std::uint8_t below(std::uint8_t bound) {
    const std::uint32_t value = word();
    is_good_ = is_good_ && value < bound;
    return is_good_ ? static_cast<std::uint8_t>(value) : 0;
  }
  Fixed fixed() { return Fixed::from_raw(word()); }

 private:
  std::string_view rest_;
  bool is_good_ = true;
};

}  // namespace

std::string Game::serialize() const {
  Writer out;
  out.word(magic);
  out.word(day_);
  out.word(dice_.state());
  for (const Town& town : towns_) {
    out.word(town.owner_);
    out.fixed(town.grain_);
    out.fixed(town.walls_);
    out.word(town.dice_.state());
  }
  for (const Army& army : armies_) {
    out.word(army.home_->id_);
    out.word(army.target_->id_);
    out.fixed(army.miles_left_);
    out.fixed(army.strength_);
  }
  return out.bytes;
}

std::unique_ptr<Game> Game::deserialize(std::string_view bytes) {
  Reader in(bytes);
  if (in.word() != magic) return nullptr;
  auto game = std::make_unique<Game>(0);
  game->day_ = in.word();
  game->dice_.set_state(in.word());
  for (Town& town : game->towns_) {
    town.owner_ = in.below(2);
    town.grain_ = in.fixed();
    town.walls_ = in.fixed();
    town.dice_.set_state(in.word());
  }
  while (in.is_good() && !in.at_end()) {
    Army& army = game->armies_.emplace_back();
    army.home_ = &game->towns_[in.below(town_count)];
    army.target_ = &game->towns_[in.below(town_count)];
    army.miles_left_ = in.fixed();
    army.strength_ = in.fixed();
  }
  if (!in.is_good()) return nullptr;
  return game;
}

}  // namespace marches
