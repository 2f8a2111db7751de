// For a shipped game's own loop. It needs no exceptions or RTTI. See docs/recorder.md.
#pragma once

#include <reprise/base/draw.hpp>
#include <reprise/base/tick.hpp>
#include <reprise/json/json.hpp>
#include <reprise/sim/compiled_by.hpp>
#include <reprise/state/bytes.hpp>
#include <reprise/state/hash.hpp>
#include <reprise/state/to_json.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace reprise {

/// Where a loaded game or a late joiner starts.
struct StartingSave {
  std::uint64_t tick = 0;  ///< The last one that has run.
  Json state;              ///< to_json of the state, or of the game's own save as Bytes.
  std::uint32_t version = 1;
};

struct RecorderOptions {
  std::string sim;
  std::uint64_t seed = 0;
  Json config;
  std::optional<StartingSave> start;
  /// A log that exists is kept, and the new one gets a number: NAME-2.replay.jsonl.
  std::filesystem::path log = "game.replay.jsonl";
  std::string build;  ///< The game's version, for whoever reads a bundle.

  /// The ticks that this divides are hashed, and their states kept.
  std::uint64_t hash_every = 1;
  /// Hashes every tick, and round each system too, so that a diff names one that does not draw.
  bool hash_systems = false;
  /// The ring holds this many ticks, or as many as fit in its bytes.
  std::size_t ring_ticks = 128;
  std::size_t ring_bytes = std::size_t{32} << 20;
};

/// Logs a game's inputs, hashes its state, and keeps its recent past for a bundle. Call it from
/// the thread that runs the ticks; draws may come from any. No call throws or stops the game.
class Recorder {
 public:
  /// Make it once the game is created or loaded. `state` visits that game from then on.
  Recorder(const RecorderOptions& options, std::function<void(Visitor&)> state,
           CompiledBy compiled_by = REPRISE_COMPILED_BY) noexcept;
  ~Recorder();
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  /// Call just before the game applies an input. On return it is in the file, whatever follows.
  template <class Input>
  void input(const Input& value) noexcept {
    add_input(std::addressof(value), type_of<Input>());
  }

  /// The game may name its systems through the result, or ignore it.
  Tick begin_tick() noexcept;
  /// Gives the state hash, for peers to compare, if this tick is hashed.
  std::optional<Hash> end_tick() noexcept { return unless_zero(close_tick()); }

  /// The last tick that has ended.
  std::uint64_t tick() const noexcept { return tick_; }
  /// For a peer's hash that comes late. Empty if the tick was not hashed, or has left the ring.
  std::optional<Hash> hash_at(std::uint64_t tick) const noexcept;

  /// Writes a bundle, atomically, and says whether it could. Recording goes on. The first bundle
  /// after a desync is the one with the answer, so this recorder's later dumps to the same path go
  /// to NAME-latest.bundle. It never replaces a file that is no bundle.
  [[nodiscard]] bool dump(const std::filesystem::path& bundle) noexcept;

  const std::filesystem::path& log_path() const noexcept { return log_path_; }
  /// What last went wrong, such as a full disk; empty if nothing has.
  std::string_view error() const noexcept { return error_.data(); }

 private:
  struct Parts;

  // Inline, since an optional that is returned from a call costs more than the rest of a tick.
  static std::optional<Hash> unless_zero(Hash hash) {
    return hash != Hash{} ? std::optional(hash) : std::nullopt;
  }

  Hash close_tick() noexcept;
  void add_input(const void* object, const Type& type) noexcept;
  template <class Action>
  bool attempt(Action action) noexcept;
  template <class Action>
  void with_log(Action action) noexcept;

  std::uint64_t tick_;
  std::unique_ptr<Parts> parts_;
  std::filesystem::path log_path_;
  std::array<char, 512> error_{};  // Not a string, since the error may be a want of memory.
};

}  // namespace reprise
