#include "zoo.hpp"

namespace zoo {

const Species all_species[3]{{4}, {2}, {0}};
int g_weather = 0;
static int g_calls = 0;

Zoo::Zoo() : chief_(std::make_shared<Keeper>()), deputy_(chief_) {
  g_weather = 0;
  for (int id = 10; id < 16; ++id) {
    animals_.push_back(id % 2 == 0 ? std::make_unique<Lion>(id) : std::make_unique<Animal>(id));
    hungry_.insert(animals_.back().get());
    strays_.insert(std::make_shared<Animal>(id));
    keepers_[id * 7919].name = "keeper";
  }
  animals_[4]->mate = animals_[5].get();
}

void Zoo::change(const std::string& part) {
  if (part == "mane") static_cast<Lion&>(*animals_[2]).mane = 2;
  if (part == "mate") animals_[4]->mate = animals_[3].get();
  if (part == "species") animals_[1]->species = &all_species[2];
  if (part == "hungry") hungry_.erase(animals_[1].get());
  if (part == "sold") {
    hungry_.erase(animals_[1].get());
    animals_.erase(animals_.begin() + 1);
  }
  if (part == "mascot") mascot_ = std::make_unique<Lion>(1);
  if (part == "feed") feed_.count = 1;
  if (part == "bids") bids_.push(3);
  if (part == "cage") open_cage_ = &cages_[1];
  if (part == "keeper") keepers_.at(11 * 7919).is_awake = 1;
  if (part == "deputy") deputy_ = std::make_shared<Keeper>();
  if (part == "guest") guest_.emplace();
  if (part == "gate") gate_ = Keeper{};
  if (part == "visitors") visitors_.push(1);
  if (part == "tickets") ++tickets_;
  if (part == "spare") spare_.slots[1].name = "new";
  if (part == "kiosk") kiosk_.x = 1;
  if (part == "weather") g_weather = ++g_calls;
}

}  // namespace zoo
