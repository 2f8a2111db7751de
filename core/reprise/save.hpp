// Saves for a shipped game, with no harness: link reprise::state. See docs/fuzzing.md.
#pragma once

#include <reprise/save/session.hpp>
#include <reprise/save/storage.hpp>

namespace reprise {

/// A game and its save file. `Sim` is the same struct that plugs into the harness.
template <class Sim>
class SavedGame {
  static_assert(detail::has_save<Sim> || detail::saves_by_description<Sim>,
                "reprise: describe the State, or give the simulation save() and load()");

 public:
  /// Loads the file. If there is none, or it is bad, creates a game from the seed and the config;
  /// only they can make this throw.
  SavedGame(std::filesystem::path path, std::uint64_t seed, Json config = {})
      : path_(std::move(path)), seed_(seed), config_(std::move(config)) {
    try {
      if (std::error_code error; std::filesystem::exists(path_, error) || error) resume();
    } catch (const LoadError& error) {
      reason_ = error;
      if (error.fault() != LoadFault::newer_version) try_to_keep_aside();
    }
    if (session_) return;
    session_ = std::make_unique<Session>(config_);
    session_->create(seed_);
  }

  Sim& sim() { return session_->sim(); }
  typename Sim::State& state() { return session_->state(); }

  /// The tick that the save was made after; 0 for a fresh game.
  std::uint64_t loaded_tick() const { return tick_; }
  /// Why the file gave no game. Empty if it loaded, or if there was none.
  const std::optional<LoadError>& reason() const { return reason_; }
  /// Where the bad file is now; empty if it was not moved.
  const std::filesystem::path& kept_as() const { return kept_as_; }

  /// Saves the state as it is after this tick. Throws Error, and leaves the file as it was, if the
  /// state could not be loaded again, the file is from a newer version, or the write fails.
  void save(std::uint64_t tick) {
    SaveFile made{std::string(Sim::name), version, tick, seed_, config_, session_->save(), {}};
    write_save_file(path_, std::move(made), [](SaveFile stored) { load(std::move(stored)); });
  }

 private:
  using Session = detail::Session<Sim>;
  static constexpr std::uint32_t version = detail::save_version_of<Sim>();

  static std::unique_ptr<Session> load(SaveFile stored) {
    std::unique_ptr<Session> session;
    const std::vector<Migration> migrations = detail::migrations_of<Sim>();
    load_save(std::move(stored), {Sim::name, version, migrations}, [&](const SaveFile& migrated) {
      session = std::make_unique<Session>(migrated.config);
      session->load(migrated);
      session->heal();
      return session->check();
    });
    return session;
  }

  void resume() {
    SaveFile stored = read_save_file(path_);
    SaveFile envelope{{}, {}, stored.tick, stored.seed, stored.config, {}, {}};
    session_ = load(std::move(stored));
    tick_ = envelope.tick;
    seed_ = envelope.seed;
    config_ = std::move(envelope.config);
  }

  void try_to_keep_aside() {
    try {
      if (std::error_code error; std::filesystem::is_regular_file(path_, error)) {
        kept_as_ = keep_aside(path_);
      }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): save() tries again before it writes.
    }
  }

  std::filesystem::path path_;
  std::uint64_t seed_;
  Json config_;
  std::uint64_t tick_ = 0;
  std::unique_ptr<Session> session_;
  std::optional<LoadError> reason_;
  std::filesystem::path kept_as_;
};

}  // namespace reprise
