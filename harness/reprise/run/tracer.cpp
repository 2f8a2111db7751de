#include <reprise/run/tracer.hpp>

#include <reprise/base/format.hpp>
#include <reprise/state/to_json.hpp>

#include <algorithm>

namespace reprise {
namespace {

constexpr std::size_t most_reasons_kept = 1000;

}  // namespace

Tracer::Tracer(const Replay& replay, const TraceRequest& request, Sampling sampling,
               std::function<void(const Sample&)> emit)
    : request_(request),
      sampling_(std::move(sampling)),
      emit_(std::move(emit)),
      is_in_range_(sampling_.from() == replay.first_tick()) {
  next_.since = sampling_.from();
  draws_.set_listing(is_in_range_ && request.has_steps());
}

std::uint64_t Tracer::next_stop(const Run&, std::uint64_t tick) {
  return sampling_.next_from(tick);
}

void Tracer::on_stop(const Run& run) {
  const bool ends_a_step = is_in_range_ && request_.has_steps();
  if (is_in_range_) {
    end_gap(run);
  } else {
    Sample before_range;
    draws_.credit({});
    draws_.take_interval(before_range);
    draws_.set_listing(request_.has_steps());
    is_in_range_ = true;
  }
  if (!ends_a_step) hash_state(run);
  most_bytes_hashed_ = std::max(most_bytes_hashed_, hasher_.bytes_hashed());
  sampling_.note_hash(run.tick(), hasher_.bytes_hashed());
  if (run.tick() > sampling_.from()) ++ticks_hashed_;
  if (sampling_.sampled().contains(run.tick())) return emit_sample(run);
  between_.update(fields_, [](Hash& running, Hash hash) { running = chain(running, hash); });
  ++count_between_;
  ticks_between_ = chain(ticks_between_, Hash{run.tick()});
}

void Tracer::hash_state(const Run& run) {
  const WatchDraws unwatched(nullptr);
  hash_ = looks_for_nans_ ? hasher_.hash(run.instance(), found_nan_) : hasher_.hash(run.instance());
  fields_ = hasher_.fields();
}

void Tracer::emit_sample(const Run& run) {
  Sample sample = std::exchange(next_, {});
  next_.since = sample.tick = run.tick();
  sample.label = run.instance().label(run.tick());
  sample.hash = hash_;
  sample.fields = fields_;
  sample.between = FieldTable(between_.take());
  if (count_between_ > 0 && count_between_ + 1 < sample.tick - sample.since) {
    sample.thinned = ticks_between_;
  }
  count_between_ = 0;
  ticks_between_ = {};
  draws_.take_interval(sample);
  if (request_.has_steps()) steps_.start_tick(sample.fields.by_path());
  if (request_.series) {
    Series series;
    run.instance().series(series);
    for (const Series::Point& point : series.points) sample.series[point.name] = point.value;
  }
  if (request_.states == States::all ||
      (request_.states == States::last && run.tick() == run.last_tick())) {
    sample.state = state_of(run);
  }
  emit_(sample);
}

JsonText Tracer::state_of(const Run& run) const {
  return state_text(run.instance(), request_.columns.empty() ? nullptr : &request_.columns);
}

void Tracer::on_refusal(std::size_t input, const std::string& reason) {
  refused_.add(input);
  if (reasons_.size() < most_reasons_kept) reasons_.emplace(input, reason);
}

void Tracer::enter_system(const Run& run, const StepName& name) {
  if (name.kind != StepKind::create) end_gap(run);
  if (name.kind == StepKind::frame) draws_.set_in_frame(true);
  if (name.kind != StepKind::reload) return;
  hash_state(run);
  before_reload_ = fields_;
}

void Tracer::leave_system(const Run& run) {
  draws_.credit(run.system().text);
  if (request_.has_steps()) end_step(run, run.system(), true);
  if (run.system().kind == StepKind::frame) draws_.set_in_frame(false);
  if (run.system().kind != StepKind::reload) return;
  // Runs part at the first field that is lost. This finds those that are lost only later.
  hash_state(run);
  if (fields_ == before_reload_) return;
  for (const auto& change : changes_between(before_reload_.by_path(), fields_.by_path())) {
    lost_.insert(change.first);
  }
}

// Code that runs between systems is a step too, but is listed only if it drew or changed a field.
void Tracer::end_gap(const Run& run) {
  draws_.credit(run.system().text);
  if (request_.has_steps()) end_step(run, steps_.name_of_gap(run.system()), false);
}

void Tracer::end_step(const Run& run, StepName name, bool keep_if_idle) {
  const WatchDraws unwatched(nullptr);
  hash_state(run);
  Step step = steps_.end_step(std::move(name), draws_, fields_.by_path());
  const StepName& state_after = std::get<EveryStep>(request_.sampling).state_after;
  if (step.system == state_after && run.tick() == run.last_tick()) {
    step.state = state_of(run);
  } else if (!keep_if_idle && is_idle(step)) {
    return;
  }
  next_.steps.push_back(std::move(step));
}

void Tracer::finish(TraceEnd& end) const {
  end.floats = hasher_.float_paths();
  end.keys = hasher_.key_paths();
  end.state_bytes = most_bytes_hashed_;
  end.columns = request_.columns;
  if (sampling_.has_thinned()) end.ticks_hashed = ticks_hashed_;
  end.lost = lost_;
  end.refused = to_string(refused_);
  end.reasons = reasons_;
}

}  // namespace reprise
