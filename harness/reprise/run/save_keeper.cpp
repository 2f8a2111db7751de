#include <reprise/run/save_keeper.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/output_file.hpp>

namespace reprise {

namespace fs = std::filesystem;

std::uint64_t SaveKeeper::next_stop(const Run& run, std::uint64_t tick) {
  if (!run.replay().simulation->has_save) return never;
  if (only_tick_) return tick <= *only_tick_ ? *only_tick_ : never;
  return sampling_.sampled().next_from(tick);
}

void SaveKeeper::keep(const Run& run) const {
  // Not synced: it is gone when the command ends, and waiting for the disk would slow the run.
  const OutputFile file(folder_ / formatted("{}.json", run.tick()), FileKind::save);
  write_scratch_file(file.path(), run.save());
}

void SaveKeeper::on_stop(const Run& run) {
  if (only_tick_) return keep(run);
  constexpr int run_time_per_save_time = 16;
  constexpr auto cost_per_hashed_byte = std::chrono::nanoseconds(8);
  constexpr auto least_cost = std::chrono::milliseconds(2);
  if (!save_cost_) {
    Hasher hasher;
    hasher.hash(run.instance());
    save_cost_ = least_cost + cost_per_hashed_byte * hasher.bytes_hashed();
  }
  if (run.tick() == run.first_tick() || run.tick() == run.last_tick()) return;
  // The next request will start just after this one does, so a save there is worth more.
  const int patience = run.tick() == sampling_.from() ? 1 : run_time_per_save_time;
  const Clock::time_point start = Clock::now();
  if (start - last_save_ < *save_cost_ * patience) return;
  keep(run);
  last_save_ = Clock::now();
  save_cost_ = last_save_ - start;
}

std::optional<fs::path> latest_kept_save(const fs::path& folder, std::uint64_t tick) {
  std::optional<fs::path> latest;
  std::uint64_t latest_tick = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() != ".json") continue;
    const std::uint64_t saved = parse_natural(entry.path().stem().string());
    if (saved > tick || saved < latest_tick) continue;
    latest = entry.path();
    latest_tick = saved;
  }
  return latest;
}

}  // namespace reprise
