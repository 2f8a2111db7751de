#include <reprise/search/sweep_seed.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/formats/config.hpp>
#include <reprise/platform/cleanup.hpp>
#include <reprise/platform/loaded_code.hpp>
#include <reprise/platform/temporary_folder.hpp>
#include <reprise/run/new_game.hpp>
#include <reprise/search/shrink.hpp>

namespace reprise {
namespace {

namespace fs = std::filesystem;

NewGame game_of_seed(const Sweep& sweep, std::uint64_t seed) {
  NewGame game{sweep.header, sweep.folder, "--set", {}, sweep.options.timeout_seconds};
  game.header.seed = seed;
  return game;
}

Hash digest_of_play(const PlayedGame& played) {
  Hash running = chain(hash_bytes(played.inputs), digest_of_files(played.trace.end.libraries));
  for (const Sample& sample : played.trace.samples) {
    running = chain(chain(running, sample.hash), sample.draw_hash);
  }
  return running;
}

// A mismatch that does not come again was chance, so it is put down to `repeat`, and not to the
// check that happened to see it.
void blame_repeat(Verdict& verdict) {
  std::optional<Finding> seen;
  for (CheckResult& result : verdict.checks) {
    if (!result.finding || result.finding->a.empty()) continue;
    if (!seen) seen = result.finding;
    result = find_check(result.check)->waiting_for(repeat_check());
  }
  if (!seen) return;
  std::erase_if(verdict.checks,
                [](const CheckResult& each) { return find_check(each.check) == &repeat_check(); });
  verdict.checks.emplace_back(repeat_check().failed(std::move(*seen))).comparisons = 1;
}

class SeedTrial {
 public:
  SeedTrial(const Program& program, const Sweep& sweep, std::uint64_t seed)
      : program_(program), sweep_(sweep), seed_(seed) {}

  SweptSeed run() {
    const NewGame game = game_of_seed(sweep_, seed_);
    const PlayedGame played = play_new_game(program_, game);
    text_ = to_line(game.header) + played.inputs;
    draft_ = scratch_.write(
        "seed.replay.jsonl",
        to_line(moved_header(game.header, game.folder, std::nullopt)) + played.inputs);
    return {seed_, digest_of_play(played), judge(played.trace.end.failure)};
  }

 private:
  Verdict judge(const std::optional<RunFailure>& bot_failure) const {
    VerifyOptions quickly = sweep_.options;
    quickly.locate = false;
    Verdict verdict = verify_log(program_, draft_, quickly).verdict;
    if (verdict.first_failure() != nullptr) return shrink_and_keep(std::move(verdict));
    if (bot_failure) {
      verdict.checks.push_back(
          {"bot", Outcome::failed, 0,
           "the bot stopped, though its inputs so far replay: " + to_string(*bot_failure)});
    }
    verdict.log =
        bot_failure ? keep(text_).string() : formatted("{} seed {}", sweep_.header.sim, seed_);
    return verdict;
  }

  Verdict shrink_and_keep(Verdict whole) const {
    std::string text = text_;
    std::string note;
    try {
      Shrunk shrunk = shrink_log(program_, draft_, sweep_.folder, sweep_.options);
      text = std::move(shrunk.text);
      note = formatted("shrunk from {} and {} to {} and {}", counted(shrunk.before.ticks, "tick"),
                       counted(shrunk.before.inputs, "input"), shrunk.after.ticks,
                       shrunk.after.inputs);
    } catch (const Error&) {
      note = "not shrunk, since it did not fail in a way that shrinking can follow";
    }
    fs::path kept = keep(text);
    Verdict verdict = verify_log(program_, kept, sweep_.options).verdict;
    if (verdict.first_failure() != nullptr) {
      verdict.notes.push_back(std::move(note));
      return verdict;
    }
    // A mismatch seen once is a failure, and the whole log has the best chance of showing it again.
    whole.log = keep(text_).string();
    blame_repeat(whole);
    for (CheckResult& result : whole.checks) {
      if (!result.finding) continue;
      result.finding->reproduce = verify_command_line(program_, whole.log, sweep_.options, {});
    }
    whole.notes.emplace_back("it does not fail every time, so it is kept whole");
    return whole;
  }

  // It takes a new name, since an older log may be all that is left of an earlier failure.
  fs::path keep(const std::string& text) const {
    const auto held = hold_off_interrupts();
    return create_numbered(sweep_.folder / formatted("{}-seed-{}", sweep_.header.sim, seed_),
                           log_suffix, text);
  }

  const Program& program_;
  const Sweep& sweep_;
  std::uint64_t seed_;
  TemporaryFolder scratch_;
  fs::path draft_;
  std::string text_;
};

}  // namespace

SweptSeed sweep_seed(const Program& program, const Sweep& sweep, std::uint64_t seed) {
  return SeedTrial(program, sweep, seed).run();
}

Hash play_digest(const Program& program, const Sweep& sweep, std::uint64_t seed) {
  return digest_of_play(play_new_game(program, game_of_seed(sweep, seed)));
}

}  // namespace reprise
