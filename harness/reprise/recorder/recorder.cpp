#include <reprise/recorder.hpp>

#include <reprise/base/output_file.hpp>
#include <reprise/recorder/cpu.hpp>
#include <reprise/recorder/live_log.hpp>
#include <reprise/recorder/ring.hpp>

#include <set>

namespace reprise {
namespace {

// Each such line costs a system call.
constexpr std::uint64_t ticks_per_progress_line = 1024;

std::filesystem::path latest_beside(std::filesystem::path bundle) {
  const std::filesystem::path extension = bundle.extension();
  return (bundle.replace_extension() += "-latest") += extension;
}

}  // namespace

struct Recorder::Parts {
  Parts(const RecorderOptions& options, std::uint64_t first_tick,
        std::function<void(Visitor&)> state)
      : sim(options.sim), ring(options, first_tick, std::move(state)) {
    bundle.game = options.build;
    bundle.hashes_systems = options.hash_systems;
  }

  std::string sim;
  BundleHeader bundle;
  Ring ring;
  std::optional<LiveLog> log;
  CompiledBy compiled_by;
  std::set<std::filesystem::path> dumped;
};

template <class Action>
bool Recorder::attempt(Action action) noexcept {
  const auto note = [&](std::string_view what) {
    error_[what.copy(error_.data(), error_.size() - 1)] = '\0';
  };
  try {
    action();
    return true;
  } catch (const std::exception& failure) {
    note(failure.what());
  } catch (...) {
    note("the game threw something that is no std::exception");
  }
  return false;
}

// A log with a gap would replay as another game, so it stops at its first failure.
template <class Action>
void Recorder::with_log(Action action) noexcept {
  if (attempt(action)) return;
  parts_->log.reset();
  attempt([&] { parts_->bundle.error = error(); });
}

Recorder::Recorder(const RecorderOptions& options, std::function<void(Visitor&)> state,
                   CompiledBy compiled_by) noexcept
    : tick_(options.start ? options.start->tick : 0) {
  if (!attempt([&] { parts_ = std::make_unique<Parts>(options, tick_, std::move(state)); })) return;
  parts_->compiled_by = compiled_by;
  with_log([&] { log_path_ = parts_->log.emplace(options).path(); });
}

Recorder::~Recorder() {
  if (parts_ && parts_->log) with_log([&] { parts_->log->end(tick_); });
}

void Recorder::add_input(const void* object, const Type& type) noexcept {
  if (!parts_) return;
  if (parts_->log) with_log([&] { parts_->log->add_input(tick_ + 1, to_json(object, type)); });
  parts_->ring.begin_inputs();
}

Tick Recorder::begin_tick() noexcept {
  if (!parts_) return Tick(tick_ + 1);
  parts_->ring.begin_tick();
  return Tick(tick_ + 1, &parts_->ring);
}

Hash Recorder::close_tick() noexcept {
  ++tick_;
  if (!parts_) return {};
  if (tick_ % ticks_per_progress_line == 0 && parts_->log) {
    with_log([&] { parts_->log->add_progress(tick_); });
  }
  Hash hash{};
  attempt([&] { hash = parts_->ring.end_tick(tick_); });
  return hash;
}

std::optional<Hash> Recorder::hash_at(std::uint64_t tick) const noexcept {
  return parts_ ? unless_zero(parts_->ring.hash_at(tick)) : std::nullopt;
}

bool Recorder::dump(const std::filesystem::path& bundle) noexcept {
  return parts_ && attempt([&] {
           const std::filesystem::path first =
               std::filesystem::weakly_canonical(std::filesystem::absolute(bundle));
           const bool is_later =
               parts_->dumped.contains(first) && std::filesystem::is_regular_file(first);
           const OutputFile file(is_later ? latest_beside(bundle) : bundle, FileKind::bundle);
           BundleHeader header = parts_->bundle;
           header.cpu = describe_cpu();
           // Hashes, draws and states are worth sending even with no log.
           if (parts_->log && !attempt([&] { parts_->log->copy_to(header); })) {
             header.error = error();
           }
           const std::filesystem::path folder =
               is_stream(file.path()) ? "" : file.path().parent_path();
           file.write([&](ByteSink out) {
             out(to_line(header));
             out(to_line(
                 TraceHeader{.sim = parts_->sim, .build = describe_build(parts_->compiled_by)}));
             parts_->ring.each_sample(folder,
                                      [&](const Sample& sample) { write_line(sample, out); });
             out(to_line(parts_->ring.end_of_trace()));
           });
           parts_->dumped.insert(first);
         });
}

}  // namespace reprise
