// The one interface through which the harness sees any simulation. adapter.hpp fills it in.
#pragma once

#include <reprise/base/error.hpp>
#include <reprise/base/function_ref.hpp>
#include <reprise/base/rng.hpp>
#include <reprise/base/tick.hpp>
#include <reprise/json/view.hpp>
#include <reprise/sim/compiled_by.hpp>
#include <reprise/sim/members.hpp>
#include <reprise/sim/saved_state.hpp>
#include <reprise/sim/series.hpp>
#include <reprise/state/visitor.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

/// A simulation object and its state. A member that the simulation lacks does nothing.
class Instance {
 public:
  virtual ~Instance() = default;

  /// Exactly one of these two comes first.
  virtual void create(std::uint64_t seed) = 0;
  virtual void load(const SavedState& saved, std::uint64_t seed) = 0;
  /// Loads into the live game, as a rollback does: whatever the save lacks stays as it is.
  virtual void load_in_place(const SavedState& saved) = 0;

  /// `input` is an element of the simulation's InputList.
  virtual Refusal apply(const void* input) = 0;
  virtual void tick(Tick& tick) = 0;
  virtual void frame(double between) = 0;
  virtual void advance(std::uint64_t ticks) = 0;
  virtual void heal() = 0;
  virtual void set_workers(unsigned workers) = 0;

  virtual void visit(Visitor& visitor) = 0;
  virtual SavedState save(const SaveOptions& options) = 0;
  virtual Violation check() = 0;
  virtual void bot(Rng& rng, FunctionRef<void(Json input)> give) = 0;
  virtual void series(Series& series) = 0;
  virtual std::string label(std::uint64_t tick) = 0;

  /// So that an Instance can be passed as a StateView.
  void operator()(Visitor& visitor) { visit(visitor); }

  /// Set for `stack-fill`. In an unoptimised build the adapter's own calls write to the stack, so
  /// it has this called as the last thing before the game's `apply`, `tick` or `frame`.
  struct StackFiller {
    void (*fill)(unsigned char byte, std::size_t depth) = nullptr;
    unsigned char byte = 0;
    std::size_t depth = 0;
  } stack_filler;

 protected:
  REPRISE_ALWAYS_INLINE void prepare_stack() const {
    if (stack_filler.fill != nullptr) stack_filler.fill(stack_filler.byte, stack_filler.depth);
  }
};

/// Inputs in the simulation's own type, read once however often they are replayed.
class InputList {
 public:
  virtual ~InputList() = default;

  /// Throws Error if the JSON is no input of this simulation's.
  virtual void add(JsonView input) = 0;
  virtual const void* at(std::size_t index) const = 0;
};

struct Simulation {
  std::string_view name;
  CompiledBy compiled_by;

  /// An object with no state yet. `config` is null for the defaults. Throws Error if it is wrong.
  std::function<std::unique_ptr<Instance>(const Json& config)> instantiate;
  std::unique_ptr<InputList> (*make_input_list)() = nullptr;
  /// Says what a data file is, if it is one of this simulation's. May be null.
  std::optional<std::string> (*check_file)(const Json& file) = nullptr;

  bool has_frame = false;
  bool has_save = false;
  bool has_own_save = false;           ///< It saves to bytes of its own.
  bool is_hashed_as_its_save = false;  ///< It shows no fields, but only those bytes.
  bool has_check = false;
  bool has_bot = false;
  bool has_series = false;
  bool has_advance = false;

  double tolerance = 0;         ///< Of `advance` against single ticks.
  unsigned workers = 0;         ///< Zero if it declares none.
  unsigned rollback_ticks = 0;  ///< How far it plays on predicted inputs; zero if it never does.
  std::vector<std::string> local_settings;  ///< What must change nothing, as `--set` takes them.
  std::vector<std::string> rates{"1", "7", "365", "1/60", "jitter"};
  std::uint32_t save_version = 1;
  std::vector<Migration> migrations;
};

using Simulations = std::span<const Simulation>;

/// Throws Error, with the names that there are.
const Simulation& find_simulation(Simulations simulations, std::string_view name);

}  // namespace reprise
