#include <reprise/run/resumed_side.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/formats/step_log.hpp>
#include <reprise/platform/temporary_folder.hpp>
#include <reprise/run/sampling.hpp>
#include <reprise/run/save_keeper.hpp>

#include <algorithm>
#include <iterator>

namespace reprise {
namespace {

class Relay {
 public:
  Relay(const Replay& replay, const TraceRequest& request)
      : request_(request),
        sampled_(sampled_ticks(request, replay.first_tick(), replay.last_tick)),
        from_(sampled_.first()),
        until_(sampled_.last()),
        start_(replay.first_tick()) {}

  Trace run(const Ranges& restarts, const std::vector<Side>& processes) {
    std::size_t turn = 0;
    for (std::uint64_t tick = restarts.next_from(start_ + 1); tick <= until_ && !whole_.end.failure;
         tick = restarts.next_from(tick + 1)) {
      if (tick < from_ || sampled_.contains(tick)) play(processes[turn++ % processes.size()], tick);
    }
    if (!whole_.end.failure) play(processes[turn % processes.size()], std::nullopt);
    std::erase_if(whole_.samples, [&](const Sample& sample) { return sample.tick < from_; });
    return std::move(whole_);
  }

 private:
  // Plays up to `restart` and saves, or else to the end.
  void play(const Side& process, std::optional<std::uint64_t> restart) {
    TraceRequest part = request_;
    part.until = restart.value_or(until_);
    part.from = std::clamp(from_, start_, *part.until);
    part.start_save = save_;
    if (restart) part.kept_saves = KeptSaves{saves_.path().string(), restart};
    if (restart) part.set_last_state(false);
    const auto* steps = std::get_if<EveryStep>(&request_.sampling);
    const bool runs_the_last_tick = *part.until == until_ && (start_ < until_ || save_.empty());
    const StepName state_after =
        steps != nullptr && runs_the_last_tick ? steps->state_after : StepName();
    part.sampling = AtCheckpoints{.stride = sampled_.stride()};
    if (steps != nullptr) part.sampling = EveryStep{state_after};
    if (part.states == States::none && state_after.empty()) part.columns.clear();
    try {
      append(process.trace(part));
    } catch (const DiskError&) {
      throw;
    } catch (const Error& error) {
      // The save was refused, or could not be made. Its folder will be gone.
      const std::string cause =
          save_.empty() ? error.what() : replaced(error.what(), save_, "the save");
      whole_.end.failure = {save_.empty() ? *part.until : start_, StepName::of(StepKind::reload),
                            "threw: " + cause};
    }
    if (!save_.empty()) std::filesystem::remove(save_);
    start_ = *part.until;
    save_ = latest_kept_save(saves_.path(), start_).value_or("").string();
  }

  void append(Trace part) {
    auto first = part.samples.begin();
    if (!whole_.samples.empty() && first != part.samples.end() && first->tick == start_) {
      add_load(whole_.samples.back(), std::move(*first++));
    }
    whole_.samples.insert(whole_.samples.end(), std::make_move_iterator(first),
                          std::make_move_iterator(part.samples.end()));
    whole_.header = std::move(part.header);
    whole_.seconds += part.seconds;
    TraceEnd& end = whole_.end;
    end.failure = std::move(part.end.failure);
    if (!part.end.columns.empty()) end.columns = std::move(part.end.columns);
    end.floats.merge(part.end.floats);
    end.lost.merge(part.end.lost);
    end.state_bytes = std::max(end.state_bytes, part.end.state_bytes);
    end.disturbed.insert(end.disturbed.end(), part.end.disturbed.begin(), part.end.disturbed.end());
    for (const auto& [activity, seconds] : part.end.times) end.times[activity] += seconds;
  }

  // A tick's sample comes after its reload, so it gets the state that was loaded.
  void add_load(Sample& saved, Sample loaded) {
    Step load{StepName::of(StepKind::reload),
              changes_between(saved.fields.by_path(), loaded.fields.by_path())};
    for (const auto& change : load.changed) whole_.end.lost.insert(change.first);
    if (!saved.steps.empty()) saved.steps.push_back(std::move(load));
    saved.hash = loaded.hash;
    saved.fields = std::move(loaded.fields);
    saved.state = std::move(loaded.state);
  }

  const TraceRequest& request_;
  Checkpoints sampled_;
  std::uint64_t from_;
  std::uint64_t until_;
  std::uint64_t start_;  // The next process starts after this tick,
  std::string save_;     // from this save, unless it is the first.
  TemporaryFolder saves_;
  Trace whole_;
};

}  // namespace

Side resumed_side(std::string name, const Replay& replay, Ranges restarts,
                  std::vector<Side> processes) {
  return {std::move(name), [&replay, restarts = std::move(restarts),
                            processes = std::move(processes)](const TraceRequest& request) {
            return Relay(replay, request).run(restarts, processes);
          }};
}

}  // namespace reprise
