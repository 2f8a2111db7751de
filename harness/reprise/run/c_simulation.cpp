#include <reprise/run/c_simulation.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/sim/adapter.hpp>
#include <reprise/sim/c_calls.hpp>

namespace reprise {
namespace {

std::optional<std::string> reason_from_c(const char* reason) {
  return reason != nullptr ? std::optional<std::string>(reason) : std::nullopt;
}

class CInstance final : public Instance {
 public:
  CInstance(const reprise_sim& sim, Json config) : sim_(sim), config_(std::move(config)) {}
  ~CInstance() override {
    if (is_created_ && sim_.destroy != nullptr) sim_.destroy(game_);
  }

  void create(std::uint64_t seed) override {
    reprise_config config{config_};
    game_ = sim_.create(seed, &config);
    is_created_ = true;
    config.failure.rethrow();
    if (config_.is_null()) return;
    const std::vector<std::string_view> known(config.asked.begin(), config.asked.end());
    for (const auto& [key, value] : JsonView(config_).object()) {
      if (!config.asked.contains(key))
        JsonView(config_)[key].fail(
            formatted("the game has no such setting; {}", suggestion(key, known)));
    }
  }

  void load(const SavedState& saved, std::uint64_t seed) override {
    saved.check();
    create(seed);
    load_in_place(saved);
  }

  void load_in_place(const SavedState& saved) override {
    saved.with_bytes([&](std::string_view bytes) {
      if (const char* reason = sim_.load(game_, bytes.data(), bytes.size())) throw Error(reason);
    });
  }

  Refusal apply(const void* input) override {
    const std::string& bytes = detail::as<Bytes>(input).data;
    prepare_stack();
    return reason_from_c(sim_.apply(game_, bytes.data(), bytes.size()));
  }

  void tick(Tick& tick) override {
    reprise_tick handle{tick};
    prepare_stack();
    sim_.tick(game_, &handle);
    handle.failure.rethrow();
  }

  void frame(double between) override {
    prepare_stack();
    if (sim_.frame != nullptr) sim_.frame(game_, between);
  }
  void advance(std::uint64_t ticks) override {
    if (sim_.advance != nullptr) sim_.advance(game_, ticks);
  }
  void set_workers(unsigned workers) override {
    if (sim_.set_workers != nullptr) sim_.set_workers(game_, workers);
  }

  void visit(Visitor& visitor) override { visit_c_game(sim_, game_, visitor); }
  SavedState save(const SaveOptions&) override {
    return SavedState::of_bytes(save_c_game(sim_, game_));
  }
  Violation check() override {
    return reason_from_c(sim_.check != nullptr ? sim_.check(game_) : nullptr);
  }

  void bot(Rng& rng, FunctionRef<void(Json)> give) override {
    reprise_bot handle{rng, give};
    if (sim_.bot != nullptr) sim_.bot(game_, &handle);
    handle.failure.rethrow();
  }

  void heal() override {}
  void series(Series&) override {}
  std::string label(std::uint64_t) override { return {}; }

 private:
  const reprise_sim& sim_;
  Json config_;
  void* game_ = nullptr;
  bool is_created_ = false;
};

template <class Input>
std::unique_ptr<InputList> new_input_list() {
  return std::make_unique<detail::InputListOf<Input>>();
}

}  // namespace

Simulation simulation_from_c(const reprise_sim& sim, CompiledBy compiled_by) {
  expect_usable(sim);
  Simulation simulation{.name = sim.name, .compiled_by = compiled_by};
  simulation.instantiate = [&sim](const Json& config) {
    return std::make_unique<CInstance>(sim, config);
  };
  simulation.make_input_list =
      sim.apply != nullptr ? new_input_list<Bytes> : new_input_list<detail::Nothing>;
  simulation.has_frame = sim.frame != nullptr;
  simulation.has_save = simulation.has_own_save = sim.save != nullptr;
  simulation.is_hashed_as_its_save = sim.visit == nullptr;
  simulation.has_check = sim.check != nullptr;
  simulation.has_bot = sim.bot != nullptr;
  simulation.has_advance = sim.advance != nullptr;
  simulation.tolerance = sim.tolerance;
  simulation.workers = sim.workers;
  simulation.rollback_ticks = sim.rollback_ticks;
  for (const char* const* each = sim.local_settings; each != nullptr && *each != nullptr; ++each)
    simulation.local_settings.emplace_back(*each);
  return simulation;
}

}  // namespace reprise
