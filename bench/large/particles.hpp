// A game that is nearly all state: a vector of 24-byte structs, 100 MB of them by default.
#pragma once

#include <reprise/base/rng.hpp>
#include <reprise/base/tick.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace particles {

struct Particle {
  double x = 0;
  double y = 0;
  float mass = 1;
  std::int32_t owner = 0;
};
BOOST_DESCRIBE_STRUCT(Particle, (), (x, y, mass, owner))

struct Cloud {
  std::vector<Particle> particles;
};
BOOST_DESCRIBE_STRUCT(Cloud, (), (particles))

struct Settings {
  std::uint32_t megabytes = 100;
  /// From this tick on, every particle drifts a little further. It gives `diff` something to find.
  std::uint64_t gust_from = 0;
};
BOOST_DESCRIBE_STRUCT(Settings, (), (megabytes, gust_from))

class ParticleSim {
 public:
  static constexpr std::string_view name = "particles";
  using State = Cloud;
  using Config = Settings;

  explicit ParticleSim(const Settings& settings) : settings_(settings) {}

  Cloud create(std::uint64_t seed) const {
    reprise::Rng rng(seed);
    // Not drawn one by one, since a trace would then list millions of draws.
    std::uint64_t bits = rng.next();
    const auto next = [&] { return reprise::mix_bits(++bits) >> 11; };
    Cloud cloud{std::vector<Particle>(settings_.megabytes * 1'000'000ULL / sizeof(Particle))};
    for (Particle& particle : cloud.particles) {
      particle.x = static_cast<double>(next()) * 0x1p-43;
      particle.y = static_cast<double>(next()) * 0x1p-43;
      particle.mass = static_cast<float>(next() % 1000) / 8;
      particle.owner = static_cast<std::int32_t>(next() % 100);
    }
    return cloud;
  }

  void tick(Cloud& cloud, reprise::Tick& tick) const {
    const bool has_gust = settings_.gust_from > 0 && tick.number() >= settings_.gust_from;
    tick.system("drift", [&] {
      for (Particle& particle : cloud.particles) particle.x += has_gust ? 0.1 + 1e-10 : 0.1;
    });
  }

 private:
  Settings settings_;
};

}  // namespace particles
