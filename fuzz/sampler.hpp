// A simulation with one field of each shape that a file can hold. The frozen files in
// corpora/formats/ are of this simulation, so neither its layout nor its rules may ever change.
#pragma once

#include <reprise/base/rng.hpp>
#include <reprise/base/tick.hpp>
#include <reprise/state/bytes.hpp>

#include <array>
#include <map>
#include <optional>
#include <set>
#include <variant>
#include <vector>

namespace reprise::fuzz {

enum class Season : std::uint8_t { wet, dry };
BOOST_DESCRIBE_ENUM(Season, wet, dry)

struct Spot {
  std::int8_t x = 0;
  std::int8_t y = 0;

  friend auto operator<=>(const Spot&, const Spot&) = default;
};
BOOST_DESCRIBE_STRUCT(Spot, (), (x, y))

struct Shapes {
  bool flag = false;
  std::int64_t whole = 0;
  float narrow = 0;
  std::vector<double> reals;
  Season season = Season::wet;
  std::string text;
  Bytes bytes;
  std::array<std::uint16_t, 2> pair{};
  std::optional<std::optional<Spot>> maybe;
  std::variant<std::int32_t, Spot> either;
  std::set<std::uint32_t> set;
  std::map<std::string, std::int16_t> by_name;
  std::map<std::int32_t, bool> by_number;
  std::map<Spot, Season> by_spot;
};
BOOST_DESCRIBE_STRUCT(Shapes, (),
                      (flag, whole, narrow, reals, season, text, bytes, pair, maybe, either, set,
                       by_name, by_number, by_spot))

struct Sampler {
  Rng rng;
  std::uint64_t sum = 0;
  Shapes shapes;
};
BOOST_DESCRIBE_STRUCT(Sampler, (), (rng, sum, shapes))

struct SamplerConfig {
  std::uint64_t step = 1;
};
BOOST_DESCRIBE_STRUCT(SamplerConfig, (), (step))

struct SamplerSim {
  static constexpr std::string_view name = "sampler";
  using State = Sampler;
  using Input = Shapes;
  using Config = SamplerConfig;

  explicit SamplerSim(const Config& config) : step(config.step) {}

  static State create(std::uint64_t seed) { return {Rng(seed), 0, {}}; }
  static Refusal apply(State& state, const Input& input) {
    if (input.text == "no") return "it says no";
    state.shapes = input;
    return std::nullopt;
  }
  void tick(State& state, Tick& tick) const {
    tick.system("sum", [&] { state.sum += step * state.rng.below(100U); });
  }

  std::uint64_t step;
};

}  // namespace reprise::fuzz
