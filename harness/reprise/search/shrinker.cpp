#include <reprise/search/shrinker.hpp>

#include <reprise/base/file_kind.hpp>
#include <reprise/base/format.hpp>
#include <reprise/formats/config.hpp>
#include <reprise/formats/log.hpp>
#include <reprise/platform/temporary_folder.hpp>
#include <reprise/save/restore.hpp>

#include <algorithm>
#include <vector>

namespace reprise {
namespace {

namespace fs = std::filesystem;

struct Candidate {
  struct Input {
    std::uint64_t tick;
    std::size_t value;  // An index into the values of the original's inputs.
  };
  std::vector<Input> inputs;
  std::uint64_t last_tick = 0;

  void end_at(std::uint64_t tick) {
    last_tick = std::min(last_tick, tick);
    while (!inputs.empty() && inputs.back().tick > last_tick) inputs.pop_back();
  }
};

class Shrinker {
 public:
  Shrinker(const fs::path& log, SymptomTest test) : folder_(log.parent_path()), test_(test) {
    best_.last_tick = parse_log(
                          read_file(log, FileKind::log), log.string(),
                          [&](const LogHeader& header, JsonView) { header_ = header; },
                          [&](std::uint64_t tick, JsonView input) {
                            best_.inputs.push_back({tick, values_.size()});
                            values_.push_back(input.json());
                          })
                          .last_tick;
    if (!header_.save.empty()) first_tick_ = read_save_file(folder_ / header_.save).tick;
    const std::optional<Symptom> symptom = test(log);
    if (!symptom)
      throw Error(formatted("{}: it does not fail, so there is nothing to shrink", log.string()));
    shrunk_.symptom = *symptom;
  }

  Shrunk run(const fs::path& destination) {
    shrunk_.before = size();
    for (LogSize last{}; last.ticks != size().ticks || last.inputs != size().inputs;) {
      last = size();
      Candidate cut = best_;
      cut.end_at(shrunk_.symptom.tick);
      if (cut.last_tick < best_.last_tick) adopt_if_it_fails(std::move(cut));
      drop_inputs();
      drop_last_ticks();
      close_gaps();
    }
    shrunk_.after = size();
    shrunk_.text = text_of(best_, destination);
    return shrunk_;
  }

 private:
  LogSize size() const { return {best_.last_tick - first_tick_, best_.inputs.size()}; }

  std::string text_of(const Candidate& candidate, const std::optional<fs::path>& folder) const {
    LogHeader header = moved_header(header_, folder_, folder);
    header.ticks = candidate.last_tick;
    std::string text = to_line(header);
    for (const Candidate::Input& input : candidate.inputs) {
      text += input_line(input.tick, values_[input.value]);
    }
    return text;
  }

  bool adopt_if_it_fails(Candidate candidate) {
    ++shrunk_.tries;
    const fs::path path =
        scratch_.write("candidate.replay.jsonl", text_of(candidate, std::nullopt));
    const std::optional<Symptom> symptom = test_(path);
    if (!symptom || symptom->kind != shrunk_.symptom.kind) return false;
    shrunk_.symptom = *symptom;
    best_ = std::move(candidate);
    return true;
  }

  // Delta debugging: take out ever smaller runs, down to single inputs.
  void drop_inputs() {
    for (std::size_t run = best_.inputs.size(); run > 0; run = run == 1 ? 0 : (run + 1) / 2) {
      for (std::size_t start = 0; start < best_.inputs.size();) {
        Candidate smaller = best_;
        const auto first = smaller.inputs.begin() + static_cast<std::ptrdiff_t>(start);
        const auto count = static_cast<std::ptrdiff_t>(std::min(run, best_.inputs.size() - start));
        smaller.inputs.erase(first, first + count);
        if (!adopt_if_it_fails(std::move(smaller))) start += run;
      }
    }
  }

  // Takes out as many of `slack` ticks as it can: all of them, or else by halves.
  void squeeze(std::uint64_t slack, FunctionRef<void(Candidate&, std::uint64_t ticks)> take_out) {
    for (std::uint64_t step = slack; slack > 0; step = (slack + 1) / 2) {
      Candidate shorter = best_;
      take_out(shorter, step);
      slack = adopt_if_it_fails(std::move(shorter)) ? slack - step : step - 1;
    }
  }

  void drop_last_ticks() {
    const std::uint64_t least = best_.inputs.empty() ? first_tick_ : best_.inputs.back().tick;
    squeeze(best_.last_tick - least,
            [](Candidate& candidate, std::uint64_t ticks) { candidate.last_tick -= ticks; });
  }

  void close_gaps() {
    constexpr std::size_t most_inputs = 64;  // Each gap costs several replays.
    if (best_.inputs.size() > most_inputs) return;
    for (std::size_t i = 0; i < best_.inputs.size(); ++i) {
      const std::uint64_t earliest = i == 0 ? first_tick_ + 1 : best_.inputs[i - 1].tick;
      squeeze(best_.inputs[i].tick - earliest, [i](Candidate& candidate, std::uint64_t ticks) {
        for (std::size_t j = i; j < candidate.inputs.size(); ++j) candidate.inputs[j].tick -= ticks;
        candidate.last_tick -= ticks;
      });
    }
  }

  fs::path folder_;
  SymptomTest test_;
  TemporaryFolder scratch_;
  LogHeader header_;
  std::uint64_t first_tick_ = 0;
  Json::Array values_;
  Candidate best_;
  Shrunk shrunk_;
};

}  // namespace

Shrunk shrink(const fs::path& log, const fs::path& destination, SymptomTest test) {
  return Shrinker(log, test).run(destination);
}

}  // namespace reprise
