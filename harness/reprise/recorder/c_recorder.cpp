// The recorder's part of reprise.h.
#include <reprise/json/parse.hpp>
#include <reprise/recorder.hpp>
#include <reprise/sim/c_calls.hpp>

struct reprise_recorder {
  std::optional<reprise::Recorder> recorder;
  reprise_tick tick{reprise::Tick(0)};
  std::array<char, 512> error{};  // Why there is no recorder.
};

namespace reprise {
namespace {

RecorderOptions options_from_c(const reprise_sim& sim, const void* game,
                               const reprise_recorder_options& given) {
  if (sim.visit == nullptr && sim.save == nullptr)
    throw Error("the reprise_sim needs visit or save");
  RecorderOptions options{.sim = std::string(text_from_c(sim.name)), .seed = given.seed};
  if (given.config != nullptr) options.config = parse_json(given.config, "the config");
  if (given.first_tick != 0)
    options.start = {given.first_tick, to_json(Bytes{save_c_game(sim, game)})};
  if (given.log != nullptr) options.log = given.log;
  options.build = text_from_c(given.build);
  options.hash_every = given.hash_every;
  options.hash_systems = given.hash_systems;
  if (given.ring_ticks != 0) options.ring_ticks = given.ring_ticks;
  if (given.ring_bytes != 0) options.ring_bytes = given.ring_bytes;
  return options;
}

bool is_recording(const reprise_recorder* handle) { return handle != nullptr && handle->recorder; }

template <class Action>
void note_failure_of(reprise_recorder& handle, Action action) noexcept {
  try {
    action();
  } catch (const std::exception& failure) {
    handle.error = {};
    std::string_view(failure.what()).copy(handle.error.data(), handle.error.size() - 1);
  }
}

}  // namespace
}  // namespace reprise

reprise_recorder* reprise_recorder_open_of(const reprise_sim* sim, const void* game,
                                           const reprise_recorder_options* options,
                                           const char* compiler, const char* arithmetic) {
  auto* handle = new (std::nothrow) reprise_recorder;
  if (handle == nullptr) return nullptr;
  reprise::note_failure_of(*handle, [&] {
    handle->recorder.emplace(
        reprise::options_from_c(*sim, game,
                                options != nullptr ? *options : reprise_recorder_options{}),
        [own = *sim, game](reprise::Visitor& state) { reprise::visit_c_game(own, game, state); },
        reprise::CompiledBy{compiler, arithmetic});
  });
  return handle;
}

void reprise_recorder_close(reprise_recorder* recorder) { delete recorder; }

void reprise_recorder_input(reprise_recorder* recorder, const void* input, size_t size) {
  if (!reprise::is_recording(recorder)) return;
  reprise::note_failure_of(*recorder, [&] {
    recorder->recorder->input(reprise::Bytes{{static_cast<const char*>(input), size}});
  });
}

reprise_tick* reprise_recorder_begin_tick(reprise_recorder* recorder) {
  if (!reprise::is_recording(recorder)) return nullptr;
  recorder->tick = {recorder->recorder->begin_tick()};
  return &recorder->tick;
}

uint64_t reprise_recorder_end_tick(reprise_recorder* recorder) {
  if (!reprise::is_recording(recorder)) return 0;
  return static_cast<uint64_t>(recorder->recorder->end_tick().value_or(reprise::Hash{}));
}

uint64_t reprise_recorder_hash_at(const reprise_recorder* recorder, uint64_t tick) {
  if (!reprise::is_recording(recorder)) return 0;
  return static_cast<uint64_t>(recorder->recorder->hash_at(tick).value_or(reprise::Hash{}));
}

bool reprise_recorder_dump(reprise_recorder* recorder, const char* bundle) {
  bool is_written = false;
  if (reprise::is_recording(recorder))
    reprise::note_failure_of(
        *recorder, [&] { is_written = recorder->recorder->dump(reprise::text_from_c(bundle)); });
  return is_written;
}

const char* reprise_recorder_error(const reprise_recorder* recorder) {
  if (recorder == nullptr) return "there was no memory for a recorder";
  if (recorder->error[0] != 0) return recorder->error.data();
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it ends with a zero.
  return recorder->recorder->error().empty() ? nullptr : recorder->recorder->error().data();
}
