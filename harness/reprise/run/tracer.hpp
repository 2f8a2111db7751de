// The observer that makes a trace's samples from a run.
#pragma once

#include <reprise/formats/draw_log.hpp>
#include <reprise/formats/step_log.hpp>
#include <reprise/run/per_field.hpp>
#include <reprise/run/sampling.hpp>

#include <functional>

namespace reprise {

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

  // For probes, which stop where the tracer has just hashed.
  const Sampling& sampling() const { return sampling_; }
  bool has_steps() const { return request_.has_steps(); }
  const FieldTable& fields() const { return fields_; }
  std::uint64_t bytes_hashed() const { return hasher_.bytes_hashed(); }
  /// Makes each hash look for NaNs too. `found_nan` then says if the last one found any.
  void look_for_nans() { looks_for_nans_ = true; }
  bool found_nan() const { return found_nan_; }

  /// Adds what is known only after the run.
  void finish(TraceEnd& end) const;

 private:
  void hash_state(const Run& run);
  void end_step(const Run& run, StepName name, bool keep_if_idle);
  JsonText state_of(const Run& run) const;
  void end_gap(const Run& run);
  void emit_sample(const Run& run);

  const TraceRequest& request_;
  Sampling sampling_;
  std::function<void(const Sample&)> emit_;
  bool is_in_range_;  // The run has reached the first tick to sample.
  Hasher hasher_;
  Hash hash_{};        // The last that it gave,
  FieldTable fields_;  // and that state's fields.
  bool looks_for_nans_ = false;
  bool found_nan_ = false;
  std::uint64_t ticks_hashed_ = 0;
  PerField<Hash> between_;
  std::uint64_t count_between_ = 0;
  Hash ticks_between_{};
  FieldTable before_reload_;
  FieldPaths lost_;
  std::uint64_t most_bytes_hashed_ = 0;
  DrawLog draws_;
  WatchDraws watch_{&draws_};
  Sample next_;
  StepLog steps_;
  Ranges refused_;
  std::map<std::uint64_t, std::string> reasons_;
};

}  // namespace reprise
