// Turns a user's simulation struct into a Simulation. docs/simulations.md lists the members.
#pragma once

#include <reprise/sim/session.hpp>
#include <reprise/sim/simulation.hpp>
#include <reprise/state/fields.hpp>

#include <deque>

namespace reprise {
namespace detail {

template <class Sim>
concept is_hashed_as_its_save = has_save<Sim> && !has_visit<Sim> &&
                                !HasFields<typename Sim::State> && !is_known<typename Sim::State>();

template <class Sim>
class InstanceOf final : public Instance {
  using Input = typename InputOf<Sim>::type;

 public:
  explicit InstanceOf(const Json& config) : session_(config) {}

  void create(std::uint64_t seed) override { session_.create(seed); }
  void load(const SavedState& saved, std::uint64_t seed) override { session_.load(saved, seed); }
  void load_in_place(const SavedState& saved) override { session_.load_in_place(saved); }
  void heal() override { session_.heal(); }
  Violation check() override { return session_.check(); }
  SavedState save(const SaveOptions& options) override { return session_.save(options); }

  Refusal apply([[maybe_unused]] const void* input) override {
    if constexpr (std::is_same_v<Input, Nothing>) {
      return "this simulation takes no inputs";
    } else {
      Sim& object = sim();
      typename Sim::State& held = state();
      const Input& given = as<Input>(input);
      const auto apply = [&] {
        prepare_stack();
        return object.apply(held, given);
      };
      return as_reason(apply, "refused");
    }
  }

  void tick([[maybe_unused]] Tick& tick) override {
    Sim& object = sim();
    typename Sim::State& held = state();
    prepare_stack();
    if constexpr (requires { object.tick(held); }) {
      object.tick(held);
    } else {
      object.tick(held, tick);
    }
  }

  void frame([[maybe_unused]] double between) override {
    if constexpr (has_frame<Sim>) {
      Sim& object = sim();
      typename Sim::State& held = state();
      prepare_stack();
      static_cast<void>(object.frame(held, between));
    }
  }

  void advance([[maybe_unused]] std::uint64_t ticks) override {
    if constexpr (has_advance<Sim>) sim().advance(state(), ticks);
  }

  void set_workers([[maybe_unused]] unsigned workers) override {
    if constexpr (has_set_workers<Sim>) sim().set_workers(state(), workers);
  }

  void visit(Visitor& visitor) override {
    if constexpr (has_visit<Sim>) {
      sim().visit(state(), visitor);
    } else if constexpr (HasFields<typename Sim::State>) {
      visit_fields(visitor, state());
    } else if constexpr (is_hashed_as_its_save<Sim>) {
      session_.save().with_bytes(
          [&](std::string_view bytes) { visitor.field(saved_bytes_field, bytes); });
    } else {
      visitor.whole(state());
    }
  }

  void bot([[maybe_unused]] Rng& rng, [[maybe_unused]] FunctionRef<void(Json)> give) override {
    if constexpr (has_bot<Sim>) {
      const auto made = sim().bot(state(), rng);
      using Made = std::remove_const_t<decltype(made)>;
      if constexpr (std::is_convertible_v<Made, std::optional<Input>>) {
        if (const std::optional<Input>& input = made) give(to_json(*input));
      } else {
        for (const Input& input : made) give(to_json(input));
      }
    }
  }

  void series([[maybe_unused]] Series& series) override {
    if constexpr (has_series<Sim>) sim().series(state(), series);
  }

  std::string label([[maybe_unused]] std::uint64_t tick) override {
    if constexpr (has_label<Sim>) {
      return sim().label(tick);
    } else {
      return {};
    }
  }

 private:
  Sim& sim() { return session_.sim(); }
  typename Sim::State& state() { return session_.state(); }

  Session<Sim> session_;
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
  simulation.compiled_by = REPRISE_COMPILED_BY;
  simulation.instantiate = [](const Json& config) -> std::unique_ptr<Instance> {
    return std::make_unique<InstanceOf<Sim>>(config);
  };
  simulation.make_input_list = []() -> std::unique_ptr<InputList> {
    return std::make_unique<InputListOf<typename InputOf<Sim>::type>>();
  };
  simulation.has_frame = has_frame<Sim>;
  simulation.has_own_save = has_save<Sim>;
  simulation.has_save = has_save<Sim> || saves_by_description<Sim>;
  simulation.is_hashed_as_its_save = is_hashed_as_its_save<Sim>;
  simulation.has_check = has_check<Sim>;
  simulation.has_bot = has_bot<Sim>;
  simulation.has_series = has_series<Sim>;
  simulation.has_advance = has_advance<Sim>;
  simulation.save_version = save_version_of<Sim>();
  simulation.migrations = migrations_of<Sim>();
  if constexpr (has_check_file<Sim>) simulation.check_file = &Sim::check_file;
  if constexpr (has_set_workers<Sim>) simulation.workers = Sim::workers;
  if constexpr (requires { Sim::tolerance; }) simulation.tolerance = Sim::tolerance;
  if constexpr (has_rollback_ticks<Sim>) {
    static_assert(has_save<Sim> || saves_by_description<Sim>,
                  "reprise: rollback_ticks needs a described State, or a save and a load");
    simulation.rollback_ticks = Sim::rollback_ticks;
  }
  if constexpr (has_local_settings<Sim>) {
    for (const auto& setting : Sim::local_settings) simulation.local_settings.emplace_back(setting);
  }
  if constexpr (requires { Sim::rates; }) {
    simulation.rates.clear();
    for (const auto& rate : Sim::rates) simulation.rates.emplace_back(rate);
  }
  return simulation;
}

}  // namespace reprise
