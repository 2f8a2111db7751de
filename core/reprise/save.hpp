// Saves for a shipped game, with no harness: link reprise::state. See docs/fuzzing.md.
#pragma once

#include <reprise/save/save_slot.hpp>
#include <reprise/save/storage.hpp>
#include <reprise/sim/session.hpp>

namespace reprise {

/// A game and its save file. `Sim` is the same struct that plugs into the harness.
template <class Sim>
class SavedGame {
  static_assert(detail::has_save<Sim> || detail::saves_by_description<Sim>,
                "reprise: describe the State, or give the simulation save() and load()");

 public:
  /// Loads the file or, if that is bad, a backup. If neither gives a game, creates one from the
  /// seed and the config; only they can make this throw.
  SavedGame(const std::filesystem::path& path, std::uint64_t seed, Json config = {})
      : slot_(path, version), seed_(seed), config_(std::move(config)) {
    slot_.open([&](SaveFile stored) { resume(std::move(stored)); });
    if (session_) return;
    session_ = std::make_unique<Session>(config_);
    session_->create(seed_);
  }

  Sim& sim() { return session_->sim(); }
  typename Sim::State& state() { return session_->state(); }

  /// The tick that the save was made after; 0 for a fresh game.
  std::uint64_t loaded_tick() const { return tick_; }
  /// Why the file itself did not load. Empty if it did, or if there was none.
  const std::optional<LoadError>& reason() const { return slot_.reason(); }
  /// The backup that was loaded in its place, if any.
  const std::filesystem::path& fell_back_to() const { return slot_.fell_back_to(); }
  /// Where a file that was bad, or that this game did not come from, is now; empty if none moved.
  const std::filesystem::path& kept_as() const { return slot_.kept_as(); }

  /// Saves the state as it is after this tick, and never calls the game's own `load`. Throws Error,
  /// and leaves the file as it was, if the state is seen to be one that would not load, the file is
  /// from a newer version, or the write fails.
  void save(std::uint64_t tick) {
    const SaveFile made{std::string(Sim::name),
                        version,
                        tick,
                        seed_,
                        config_,
                        session_->save({.folder = slot_.path().parent_path()}),
                        slot_.path().string()};
    expect_to_read_back(made, slot_.path(), [&] { expect_loadable(made); });
    slot_.write(made);
  }

 private:
  using Session = detail::Session<Sim>;
  static constexpr std::uint32_t version = detail::save_version_of<Sim>();

  static std::unique_ptr<Session> load(SaveFile stored) {
    std::unique_ptr<Session> session;
    const std::vector<Migration> migrations = detail::migrations_of<Sim>();
    load_save(std::move(stored), {Sim::name, version, migrations}, [&](const SaveFile& migrated) {
      session = std::make_unique<Session>(migrated.config);
      session->load(migrated.state, migrated.seed);
      session->heal();
      return session->check();
    });
    return session;
  }

  // A trial load would change a game that keeps globals, so this looks at the live state.
  void expect_loadable(const SaveFile& stored) {
    using State = typename Sim::State;
    if constexpr (detail::saves_by_description<Sim> && std::default_initializable<State>) {
      stored.state.load(std::make_unique<State>().get(), type_of<State>());
    } else {
      stored.state.expect_readable();
    }
    const Violation violation = session_->check();
    if (!violation) return;
    if constexpr (!detail::has_heal<Sim>) {
      throw Error(*violation);
    } else if constexpr (detail::saves_by_description<Sim>) {
      load(stored);  // Only that shows whether `heal` mends the state.
    }
  }

  void resume(SaveFile stored) {
    SaveFile envelope{{}, {}, stored.tick, stored.seed, stored.config, {}, {}};
    session_ = load(std::move(stored));
    tick_ = envelope.tick;
    seed_ = envelope.seed;
    config_ = std::move(envelope.config);
  }

  SaveSlot slot_;
  std::uint64_t seed_;
  Json config_;
  std::uint64_t tick_ = 0;
  std::unique_ptr<Session> session_;
};

}  // namespace reprise
