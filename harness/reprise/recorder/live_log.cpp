#include <reprise/recorder/live_log.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/save/save_file.hpp>

namespace reprise {

LiveLog::LiveLog(const RecorderOptions& options) {
  // Absolute, since a game may change its folder before it dumps.
  std::string stem = std::filesystem::absolute(options.log).string();
  if (stem.ends_with(log_suffix)) stem.resize(stem.size() - log_suffix.size());
  // A game that starts again after a crash must not replace the log of that crash.
  for (unsigned number = 1; !file_; ++number) {
    const std::string name = number == 1 ? stem : formatted("{}-{}", stem, number);
    path_ = name + std::string(log_suffix);
    if (options.start) save_path_ = name + ".start.save.json";
    if (std::filesystem::exists(path_) || std::filesystem::exists(save_path_)) continue;
    file_ = GrowingFile::create(path_);
  }
  LogHeader header{options.sim, options.seed, {}, std::nullopt, options.config};
  if (const std::optional<StartingSave>& start = options.start) {
    write_file(save_path_, SaveFile{options.sim, start->version, start->tick, options.seed,
                                    std::exchange(header.config, {}), start->state});
    header.save = save_path_.filename().string();
  }
  file_->append(to_line(header));
}

void LiveLog::add_input(std::uint64_t tick, const Json& input) {
  file_->append(input_line(tick, input));
  last_input_tick_ = tick;
}

void LiveLog::add_progress(std::uint64_t tick) { file_->append(progress_line(tick)); }

void LiveLog::end(std::uint64_t last_tick) {
  file_->append(end_line(std::max(last_tick, last_input_tick_)));
}

void LiveLog::copy_to(BundleHeader& bundle) const {
  if (!save_path_.empty()) bundle.save = read_file(save_path_, limits::stored_file_bytes);
  bundle.log = read_file(path_, limits::stored_file_bytes);
}

}  // namespace reprise
