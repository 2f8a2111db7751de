#include <reprise/replay/bot.hpp>

#include <reprise/base/format.hpp>
#include <reprise/platform/loaded_code.hpp>

namespace reprise {

BotPlayer::BotPlayer(Replay& replay, std::uint64_t seed, const std::filesystem::path& inputs)
    : replay_(replay), rng_(~seed), path_(inputs) {
  if (!replay.timings.empty()) throw Error("--play needs a log with no inputs");
  if (std::error_code no_file; !std::filesystem::is_empty(path_, no_file) && !no_file) {
    throw Error(formatted("{}: already exists", path_.string()));
  }
  file_.open(path_, std::ios::binary | std::ios::app);
}

std::uint64_t BotPlayer::next_stop(const Run& run, std::uint64_t tick) {
  if (tick > run.last_tick()) return never;
  return replay_.simulation->has_bot ? tick : run.last_tick();
}

void BotPlayer::on_stop(const Run& run) {
  if (run.tick() == run.last_tick()) {
    libraries_ = loaded_libraries();
    return;
  }
  run.instance().bot(rng_, [&](const Json& input) {
    replay_.add_input(run.tick() + 1, input);
    if (!(file_ << input_line(run.tick() + 1, input)).flush()) {
      throw Error(formatted("{}: cannot be written", path_.string()));
    }
  });
}

}  // namespace reprise
