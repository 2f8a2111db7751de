// A game's state with one of each thing that `describe` must cope with.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <queue>
#include <set>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

namespace zoo {

struct Species {
  int legs;
};
extern const Species all_species[3];

class Animal {
 public:
  explicit Animal(int id) : id_(id) {}
  virtual ~Animal() = default;
  int id() const { return id_; }

  const Species* species = &all_species[0];
  Animal* mate = nullptr;

 private:
  int id_;
};

struct Lion : Animal {
  using Animal::Animal;
  float mane = 1;
};

template <class T, int Size>
struct Pool {
  T slots[Size]{};
};

class Zoo {
 public:
  Zoo();
  /// Changes the one part that is named.
  void change(const std::string& part);

 private:
  struct Keeper {
    std::string name;
    unsigned is_awake : 1;
  };

  std::vector<std::unique_ptr<Animal>> animals_;
  std::unique_ptr<Animal> mascot_ = std::make_unique<Animal>(1);
  std::set<Animal*> hungry_;
  std::set<std::shared_ptr<Animal>> strays_;
  std::priority_queue<int> bids_;
  std::vector<Animal> cages_{Animal(0), Animal(0)};
  Animal* open_cage_ = cages_.data();
  std::unordered_map<int, Keeper> keepers_;
  std::shared_ptr<Keeper> chief_;
  std::shared_ptr<Keeper> deputy_;
  std::optional<Keeper> guest_;
  std::variant<int, Keeper> gate_;
  std::queue<int> visitors_;
  std::atomic<int> tickets_ = 0;
  Pool<Keeper, 2> spare_;
  struct {
    int x = 0;
  } kiosk_;
  std::mutex lock_;
  union {
    int count;
    float weight;
  } feed_{};
#ifdef ZOO_HAS_A_POND
  int pond_ = 0;
#endif
};

extern int g_weather;

}  // namespace zoo
