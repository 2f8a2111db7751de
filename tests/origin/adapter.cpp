// Plugs Colony into the harness. Every build of the game links this one object.
#include <reprise/harness.hpp>

#include <cstring>
#include <memory>
#include <span>

#include "colony/world.hpp"

template <>
struct reprise::Adapter<colony::Fixed> {
  static std::int32_t to(const colony::Fixed& value) { return value.raw; }
  static colony::Fixed from(std::int32_t raw) { return {raw}; }
};

namespace colony {

BOOST_DESCRIBE_STRUCT(Soldier, (), (x, y, speed, health, armour, morale, target, orders))
BOOST_DESCRIBE_STRUCT(Town, (), (people, grain, gold, price, trade))
BOOST_DESCRIBE_STRUCT(Region, (), (temperature, pressure, humidity, rainfall))

void note_draw(uint64_t value) { reprise::report_draw(value); }

struct Scenario {
  std::string rule;
};
BOOST_DESCRIBE_STRUCT(Scenario, (), (rule))

class ColonySim {
 public:
  static constexpr std::string_view name = "colony";
  using State = World;
  using Config = Scenario;

  explicit ColonySim(const Scenario& scenario) {
    while (rule_->name != nullptr && rule_->name != scenario.rule) ++rule_;
    if (rule_->name == nullptr) throw reprise::Error("there is no rule \"" + scenario.rule + "\"");
  }

  static std::unique_ptr<World> create(uint64_t seed) {
    auto world = std::make_unique<World>();
    found_colony(*world, seed);
    return world;
  }

  void tick(World& world, reprise::Tick& tick) const {
    tick.system("dawn", [&] { begin_day(world); });
    tick.system("day", [&] {
      if (world.day >= first_day_of_rule) rule_->play(world);
      end_day(world);
    });
  }

  static void visit(const World& world, reprise::Visitor& state) {
    state.field("day", world.day);
    state.field("dice", world.dice);
    state.list("ships", std::span(world.ships), [&](const Ship& ship) {
      const auto id = static_cast<int>(&ship - world.ships);
      state.field("x", position_of(world, id).x);
      state.field("y", position_of(world, id).y);
      state.field("vx", velocity_of(world, id).x);
      state.field("vy", velocity_of(world, id).y);
      state.field("heading", heading_of(world, id));
    });
    state.field("soldiers", world.soldiers);
    state.field("towns", world.towns);
    state.field("regions", world.regions);
    state.field("threat", world.threat);
    state.field("light", world.light);
    state.list("terrain", std::span(world.terrain, world.terrain_size),
               [&](const uint32_t& rock) { state.field("rock", rock); });
  }

  static std::string save(const World& world) {
    return {reinterpret_cast<const char*>(&world), saved_size};
  }

  static void load(World& world, std::string_view bytes) {
    if (bytes.size() != saved_size) throw reprise::Error("the save has the wrong size");
    std::memcpy(&world, bytes.data(), saved_size);
  }

 private:
  static constexpr int32_t first_day_of_rule = 4;
  static constexpr std::size_t saved_size = sizeof(World);

  const Rule* rule_ = rules;
};

}  // namespace colony

int main(int argc, char** argv) { return reprise::main<colony::ColonySim>(argc, argv); }
