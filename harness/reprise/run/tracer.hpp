// The observer that makes a trace's samples from a run.
#pragma once

#include <reprise/formats/draw_log.hpp>
#include <reprise/formats/step_log.hpp>
#include <reprise/run/request.hpp>
#include <reprise/run/runner.hpp>

#include <functional>

namespace reprise {

/// The ticks that a TraceRequest samples, and those that it hashes.
class Sampling {
 public:
  Sampling(const TraceRequest& request, std::uint64_t first_tick, std::uint64_t last_tick);

  std::uint64_t from() const { return from_; }
  bool is_sampled(std::uint64_t tick) const { return sampled_.contains(tick); }
  /// The first tick from this one on that is sampled or hashed.
  std::uint64_t next_from(std::uint64_t tick) const;

 private:
  std::uint64_t from_;
  Checkpoints sampled_;
  Ranges hashed_;
};

/// Turns a run into samples. It watches the process's draws for as long as it lives.
class Tracer final : public RunObserver {
 public:
  Tracer(const Replay& replay, const TraceRequest& request, Sampling sampling,
         std::function<void(const Sample&)> emit);

  std::uint64_t next_stop(const Run& run, std::uint64_t tick) override;
  void on_stop(const Run& run) override;
  void on_refusal(std::size_t input, const std::string& reason) override;
  bool watches_systems() const override { return is_in_range_; }
  void enter_system(const Run& run, const StepName& name) override;
  void leave_system(const Run& run) override;

  /// Adds what is known only after the run.
  void finish(TraceEnd& end) const;

 private:
  void end_step(const Run& run, StepName name, bool keep_if_idle);
  JsonText state_of(const Run& run) const;
  void end_gap(const Run& run);
  void emit_sample(const Run& run);

  const TraceRequest& request_;
  Sampling sampling_;
  std::function<void(const Sample&)> emit_;
  bool is_in_range_;  // The run has reached the first tick to sample.
  Hasher hasher_;
  Hash hash_{};  // The last that it gave.
  std::uint64_t most_bytes_hashed_ = 0;
  DrawLog draws_;
  WatchDraws watch_{&draws_};
  Sample next_;
  StepLog steps_;
  Ranges refused_;
  std::map<std::uint64_t, std::string> reasons_;
};

}  // namespace reprise
