#include <reprise/run/bot.hpp>

#include <reprise/base/format.hpp>
#include <reprise/platform/loaded_code.hpp>

namespace reprise {

BotPlayer::BotPlayer(Replay& replay, std::uint64_t seed, const std::filesystem::path& inputs)
    : replay_(replay), rng_(~seed) {
  if (!replay.timings.empty()) throw Error("--play needs a log with no inputs");
  if (holds_anything(inputs)) throw Error(formatted("{}: already exists", inputs.string()));
  file_.emplace(inputs);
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
    file_->append(input_line(run.tick() + 1, input));
  });
}

}  // namespace reprise
