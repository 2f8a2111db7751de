// The one runner: it creates a game, applies a log's inputs and runs its ticks. Every check,
// command and fuzz target is run_replay with other options and observers.
#pragma once

#include <reprise/formats/ticks.hpp>
#include <reprise/formats/trace.hpp>
#include <reprise/run/rate.hpp>
#include <reprise/run/replay.hpp>
#include <reprise/run/time_sheet.hpp>

#include <functional>
#include <initializer_list>
#include <optional>
#include <span>

namespace reprise {

/// What the stack holds before each call into the game.
struct StackFill {
  unsigned char byte = 0;
  /// Whether an observer writes far down the stack between systems, as a hash does.
  bool is_deep_in_systems = false;
};

/// Ways to run a log. None of them may change one bit of the result.
struct RunOptions {
  std::optional<Rate> rate;         ///< With none, there are no frames.
  std::optional<Rate> burst_rate;   ///< More frames, at this rate,
  std::optional<Ranges> bursts;     ///< after these ticks.
  std::optional<Ranges> autosaves;  ///< After each: save, and play on.
  std::optional<Ranges> rollbacks;  ///< After each: save, play wrong inputs, and load in place.
  std::optional<Ranges> reloads;    ///< After each: save, and load into a new object.
  std::optional<StackFill> stack_fill;
  std::optional<std::uint64_t> workers;
  std::optional<std::uint64_t> until;
  const SaveFile* from = nullptr;  ///< Skips the ticks and inputs up to this save's.
  /// Catch nothing that the simulation throws, so that a fuzzer sees the stack of the thrower.
  bool lets_exceptions_through = false;
  TimeSheet* time_sheet = nullptr;
};

/// A run in progress, as its observers see it.
class Run {
 public:
  virtual const Replay& replay() const = 0;
  virtual Instance& instance() const = 0;
  virtual std::uint64_t first_tick() const = 0;
  virtual std::uint64_t last_tick() const = 0;
  /// The tick that is running, or has just run.
  virtual std::uint64_t tick() const = 0;
  /// The innermost step that is running: StepKind::tick outside any other.
  virtual const StepName& system() const = 0;

  /// Throws Error if the simulation has no save.
  virtual SaveFile save() const = 0;

 protected:
  ~Run() = default;
};

/// Follows a run. It may stop the run after chosen ticks to read the state, and may watch systems.
/// Draws made inside an observer's calls are not reported, except in the two about systems.
class RunObserver {
 public:
  virtual ~RunObserver() = default;

  /// The first tick, from `tick` on, after which to call on_stop; or `never`. A run's first
  /// chance to stop is at first_tick(), before any tick has run.
  virtual std::uint64_t next_stop(const Run&, std::uint64_t /*tick*/) { return never; }
  virtual void on_stop(const Run&) {}
  virtual void on_refusal(std::size_t /*input*/, const std::string& /*reason*/) {}

  /// Asked at the start and after each stop. Systems cost nothing while no observer watches them.
  virtual bool watches_systems() const { return false; }
  /// Creation, inputs, frames and saves count as systems, each with its own StepKind.
  /// On entry, Run::system() is still the outer one. There is no instance while creation starts.
  virtual void enter_system(const Run&, const StepName& /*name*/) {}
  virtual void leave_system(const Run&) {}
};

/// An observer that calls a function after each of some ticks.
class AtTicks final : public RunObserver {
 public:
  AtTicks(Ranges ticks, std::function<void(const Run&)> action)
      : ticks_(std::move(ticks)), action_(std::move(action)) {}

  std::uint64_t next_stop(const Run&, std::uint64_t tick) override {
    return ticks_.next_from(tick);
  }
  void on_stop(const Run& run) override { action_(run); }

 private:
  Ranges ticks_;
  std::function<void(const Run&)> action_;
};

/// The simulation refused the log's config, so there was no game to run.
class ConfigError : public FileError {
 public:
  using FileError::FileError;
};

/// Replays the log. A simulation that throws is a failure; a config or save that it refuses is an
/// Error, and so is any Error from an observer.
std::optional<RunFailure> run_replay(const Replay& replay, const RunOptions& options,
                                     std::span<RunObserver* const> observers);

inline std::optional<RunFailure> run_replay(const Replay& replay, const RunOptions& options,
                                            std::initializer_list<RunObserver*> observers) {
  return run_replay(replay, options, std::span(observers.begin(), observers.size()));
}

/// A sentence for the user.
std::string to_string(const RunFailure& failure);

}  // namespace reprise
