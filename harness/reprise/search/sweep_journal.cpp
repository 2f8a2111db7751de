#include <reprise/search/sweep_journal.hpp>

#include <reprise/base/format.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/platform/cleanup.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/state/from_json.hpp>

#include <algorithm>
#include <atomic>
#include <sstream>

namespace reprise {

SweepJournal::SweepJournal(const std::filesystem::path& file, Hash program)
    : file_(file, FileKind::progress),
      header_(formatted("{{\"reprise_sweep\":{},\"program\":\"{}\"}}\n",
                        format_version(FileKind::progress), to_string(program))) {
  const std::string text = file_.is_taken() ? read_file(file, FileKind::progress) : "";
  if (!text.empty() && !text.starts_with(header_)) {
    start_afresh();
    return;
  }
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    try {
      auto swept = from_json<SweptSeed>(parse_json(line, file_.name()));
      done_[swept.seed] = std::move(swept);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a header, or a line that was cut.
    }
  }
  stream_.emplace(file_.path());
  if (!text.ends_with('\n')) stream_->append(text.empty() ? header_ : "\n");
}

bool SweepJournal::drop_stale(const Program& program, const Sweep& sweep,
                              std::span<const std::uint64_t> seeds) {
  std::vector<const SweptSeed*> earlier;
  for (const std::uint64_t seed : seeds) {
    if (const auto found = done_.find(seed); found != done_.end())
      earlier.push_back(&found->second);
  }
  const auto has_passed = [](const SweptSeed* each) {
    return each->verdict.exit_code() == ExitCode::same;
  };
  // One is verified in full, for a change that shows only in a save or a frame.
  const auto canary = std::find_if(earlier.begin(), earlier.end(), has_passed);
  std::atomic<bool> has_changed = false;
  if (canary != earlier.end()) {
    const SweptSeed again = sweep_seed(program, sweep, (*canary)->seed);
    has_changed = !has_passed(&again);
  }

  std::vector<std::uint64_t> stale;
  ProgressBar progress("earlier seeds", earlier.size());
  for_each_job(earlier.size(), [&](std::size_t i) {
    const SweptSeed& swept = *earlier[i];
    if (!has_changed && play_digest(program, sweep, swept.seed) != swept.play) {
      // A seed that failed may never have played the same way twice.
      if (has_passed(&swept)) has_changed = true;
      const std::lock_guard lock(mutex_);
      stale.push_back(swept.seed);
    }
    progress.advance();
  });
  for (const std::uint64_t seed : stale) done_.erase(seed);
  if (has_changed) start_afresh();
  return !has_changed;
}

void SweepJournal::add(const SweptSeed& swept) {
  const std::string line = to_text(to_json(swept)) + '\n';
  const std::lock_guard lock(mutex_);
  stream_->append(line);
  done_[swept.seed] = swept;
}

void SweepJournal::start_afresh() {
  const auto held = hold_off_interrupts();
  done_.clear();
  stream_.reset();
  file_.write(header_);
  stream_.emplace(file_.path());
}

}  // namespace reprise
