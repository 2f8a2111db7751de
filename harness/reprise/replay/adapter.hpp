// Turns a user's simulation struct into a Simulation. docs/simulations.md lists the members.
#pragma once

#include <reprise/replay/members.hpp>
#include <reprise/replay/simulation.hpp>
#include <reprise/state/bytes.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/to_json.hpp>

#include <deque>
#include <iterator>

namespace reprise {
namespace detail {

template <class Sim>
inline constexpr bool saves_by_description =
    !has_save<Sim> && (!has_visit<Sim> || Described<typename Sim::State>);

template <class Sim>
class InstanceOf final : public Instance {
  using State = typename Sim::State;
  using Input = typename InputOf<Sim>::type;
  using Config = typename ConfigOf<Sim>::type;

 public:
  explicit InstanceOf(const Json& config)
      : config_(config.is_null() ? Config{}
                                 : from_json<Config>(config, Missing::keeps_its_default)),
        sim_(make_sim(config_)) {}

  void create(std::uint64_t seed) override {
    if constexpr (requires { sim_.create(seed, config_); }) {
      hold([&] { return sim_.create(seed, config_); });
    } else {
      hold([&] { return sim_.create(seed); });
    }
  }

  void load(const SaveFile& save) override {
    if constexpr (has_save<Sim>) {
      const auto bytes = from_json<Bytes>(save.state);
      const std::string_view view = bytes.data;
      if constexpr (requires { sim_.load(*state_, view); }) {
        create(save.seed);
        sim_.load(*state_, view);
      } else {
        hold([&] { return sim_.load(view); });
      }
    } else if constexpr (saves_by_description<Sim>) {
      if constexpr (std::default_initializable<State>) {
        state_ = std::make_unique<State>();
      } else {
        create(save.seed);
      }
      read_json(save.state, *state_);
    }
  }

  Refusal apply([[maybe_unused]] const void* input) override {
    if constexpr (std::is_same_v<Input, Nothing>) {
      return "this simulation takes no inputs";
    } else {
      return as_reason([&] { return sim_.apply(*state_, as<Input>(input)); }, "refused");
    }
  }

  void tick([[maybe_unused]] Tick& tick) override {
    if constexpr (requires { sim_.tick(*state_); }) {
      sim_.tick(*state_);
    } else {
      sim_.tick(*state_, tick);
    }
  }

  void frame([[maybe_unused]] double between) override {
    if constexpr (has_frame<Sim>) static_cast<void>(sim_.frame(*state_, between));
  }

  void advance([[maybe_unused]] std::uint64_t ticks) override {
    if constexpr (has_advance<Sim>) sim_.advance(*state_, ticks);
  }

  void heal() override {
    if constexpr (has_heal<Sim>) sim_.heal(*state_);
  }

  void set_workers([[maybe_unused]] unsigned workers) override {
    if constexpr (has_set_workers<Sim>) sim_.set_workers(*state_, workers);
  }

  void visit(Visitor& visitor) override {
    if constexpr (has_visit<Sim>) {
      sim_.visit(*state_, visitor);
    } else {
      visitor.whole(*state_);
    }
  }

  Json save() override {
    if constexpr (has_save<Sim>) {
      const auto bytes = sim_.save(*state_);
      static_assert(sizeof(*std::data(bytes)) == 1, "reprise: save() must return bytes");
      return to_json(Bytes{{reinterpret_cast<const char*>(std::data(bytes)), std::size(bytes)}});
    } else if constexpr (saves_by_description<Sim>) {
      return to_json(*state_);
    } else {
      return {};
    }
  }

  Violation check() override {
    if constexpr (has_check<Sim>) {
      return as_reason([&] { return sim_.check(*state_); }, "check() returned false");
    } else {
      return std::nullopt;
    }
  }

  void bot([[maybe_unused]] Rng& rng, [[maybe_unused]] FunctionRef<void(Json)> give) override {
    if constexpr (has_bot<Sim>) {
      const auto made = sim_.bot(*state_, rng);
      using Made = std::remove_const_t<decltype(made)>;
      if constexpr (std::is_convertible_v<Made, std::optional<Input>>) {
        if (const std::optional<Input>& input = made) give(to_json(*input));
      } else {
        for (const Input& input : made) give(to_json(input));
      }
    }
  }

  void series([[maybe_unused]] Series& series) override {
    if constexpr (has_series<Sim>) sim_.series(*state_, series);
  }

  std::string label([[maybe_unused]] std::uint64_t tick) override {
    if constexpr (has_label<Sim>) {
      return sim_.label(tick);
    } else {
      return {};
    }
  }

 private:
  static Sim make_sim([[maybe_unused]] const Config& config) {
    if constexpr (!std::is_aggregate_v<Sim> && std::is_constructible_v<Sim, const Config&>) {
      return Sim(config);
    } else {
      return Sim{};
    }
  }

  // The state is built in place, so it need not be movable.
  template <class Make>
  void hold(Make make) {
    if constexpr (std::is_same_v<decltype(make()), std::unique_ptr<State>>) {
      state_ = make();
      if (!state_) throw Error("the simulation returned no state");
    } else {
      state_.reset(new State(make()));  // NOLINT(modernize-make-unique): that would move it.
    }
  }

  // `apply` and `check` may return nothing, whether all is well, or a reason (empty for none).
  template <class Call>
  static std::optional<std::string> as_reason(Call call, [[maybe_unused]] const char* if_false) {
    using Result = decltype(call());
    if constexpr (std::is_void_v<Result>) {
      call();
      return std::nullopt;
    } else if constexpr (std::is_same_v<Result, bool>) {
      return call() ? std::nullopt : std::optional<std::string>(if_false);
    } else if constexpr (std::is_same_v<Result, std::string>) {
      std::string reason = call();
      return reason.empty() ? std::nullopt : std::optional(std::move(reason));
    } else {
      return std::optional<std::string>(call());
    }
  }

  Config config_;
  Sim sim_;
  std::unique_ptr<State> state_;
};

template <class Input>
class InputListOf final : public InputList {
 public:
  void add(JsonView input) override {
    if (std::is_same_v<Input, Nothing>) input.fail("this simulation takes no inputs");
    inputs_.push_back(from_json<Input>(input));
  }
  const void* at(std::size_t index) const override { return &inputs_[index]; }

 private:
  std::deque<Input> inputs_;
};

}  // namespace detail

template <class Sim>
Simulation simulation_of() {
  using namespace detail;
  Simulation simulation;
  simulation.name = Sim::name;
  simulation.instantiate = [](const Json& config) -> std::unique_ptr<Instance> {
    return std::make_unique<InstanceOf<Sim>>(config);
  };
  simulation.make_input_list = []() -> std::unique_ptr<InputList> {
    return std::make_unique<InputListOf<typename InputOf<Sim>::type>>();
  };
  simulation.has_frame = has_frame<Sim>;
  simulation.has_own_save = has_save<Sim>;
  simulation.has_save = has_save<Sim> || saves_by_description<Sim>;
  simulation.has_check = has_check<Sim>;
  simulation.has_bot = has_bot<Sim>;
  simulation.has_series = has_series<Sim>;
  simulation.has_advance = has_advance<Sim>;
  if constexpr (has_check_file<Sim>) simulation.check_file = &Sim::check_file;
  if constexpr (has_set_workers<Sim>) simulation.workers = Sim::workers;
  if constexpr (has_migrations<Sim>) simulation.migrations = Sim::migrations();
  if constexpr (requires { Sim::save_version; }) simulation.save_version = Sim::save_version;
  if constexpr (requires { Sim::tolerance; }) simulation.tolerance = Sim::tolerance;
  if constexpr (requires { Sim::rates; }) {
    simulation.rates.clear();
    for (const auto& rate : Sim::rates) simulation.rates.emplace_back(rate);
  }
  return simulation;
}

}  // namespace reprise
