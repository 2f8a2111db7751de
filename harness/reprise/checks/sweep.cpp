#include <reprise/checks/sweep.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/checks/shrink.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/json_parse.hpp>
#include <reprise/state/to_json.hpp>

namespace reprise {
namespace {

namespace fs = std::filesystem;

// What a writer that was cut off got to the end of.
std::string_view whole_lines_of(std::string_view text) {
  return text.substr(0, text.rfind('\n') + 1);
}

class SeedTrial {
 public:
  SeedTrial(const Program& program, const Sweep& sweep, std::uint64_t seed)
      : program_(program),
        sweep_(sweep),
        seed_(seed),
        // Beside the kept logs, since a log names its data files from its own folder.
        draft_(sweep.folder / formatted(".{}-seed-{}.draft", sweep.header.sim, seed)) {}
  ~SeedTrial() {
    std::error_code ignored;
    fs::remove(draft_, ignored);
  }
  SeedTrial(const SeedTrial&) = delete;
  SeedTrial& operator=(const SeedTrial&) = delete;

  Verdict run() {
    LogHeader header = sweep_.header;
    header.seed = seed_;
    extend_draft(to_line(header));
    const std::string bot_failure = play();
    VerifyOptions quickly = sweep_.options;
    quickly.locate = false;
    Verdict verdict = verify_log(program_, draft_, quickly).verdict;
    if (verdict.first_failure() != nullptr) return shrink_and_keep(std::move(verdict));
    if (!bot_failure.empty()) {
      verdict.checks.push_back(
          {"bot", Outcome::failed, 0,
           "the bot stopped, though its inputs so far replay: " + bot_failure});
    }
    verdict.log = verdict.exit_code() == ExitCode::same ? formatted("{} seed {}", header.sim, seed_)
                                                        : keep(text_).string();
    return verdict;
  }

 private:
  void extend_draft(std::string_view lines) {
    text_ += lines;
    std::ofstream draft(draft_, std::ios::binary);
    if (!(draft << text_).flush()) throw Error(formatted("{}: cannot be written", draft_.string()));
  }

  // Gives what went wrong, if anything did. The inputs up to a crash or a hang are kept.
  std::string play() {
    if (!find_simulation(program_.simulations, sweep_.header.sim).has_bot) return {};
    const std::uint64_t timeout = sweep_.options.timeout_seconds.value_or(default_timeout_seconds);
    const Finished played = run_process({{program_.path, "play", "--timeout",
                                          std::to_string(timeout), fs::absolute(draft_).string()}});
    const std::string_view errors = whole_lines_of(played.errors);
    const std::string_view said = errors.substr(0, errors.find_last_not_of("\r\n") + 1);
    const std::string last_line(said.substr(said.rfind('\n') + 1));
    // A game may print before main.
    const std::string_view lines = whole_lines_of(played.output);
    extend_draft(lines.substr(std::min(lines.find("{\"tick\":"), lines.size())));
    if (played.status == 0) return {};
    return last_line.empty() ? formatted("it ended with status {}", played.status) : last_line;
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
    for (CheckResult& result : whole.checks) {
      if (result.finding)
        result.finding->reproduce = shell_text({program_.name, "verify", whole.log});
    }
    whole.notes.emplace_back("it does not fail every time, so it is kept whole");
    return whole;
  }

  // Never over another log, which may be all that is left of an earlier failure.
  fs::path keep(const std::string& text) const {
    for (std::uint64_t copy = 1;; ++copy) {
      fs::path path =
          sweep_.folder / formatted("{}-seed-{}{}{}", sweep_.header.sim, seed_,
                                    copy == 1 ? "" : formatted("-{}", copy), log_suffix);
      if (!fs::exists(path)) write_file(path, text);
      if (read_file(path, limits::stored_file_bytes) == text) return path;
    }
  }

  const Program& program_;
  const Sweep& sweep_;
  std::uint64_t seed_;
  fs::path draft_;
  std::string text_;
};

}  // namespace

Verdict sweep_seed(const Program& program, const Sweep& sweep, std::uint64_t seed) {
  return SeedTrial(program, sweep, seed).run();
}

SweepJournal::SweepJournal(const fs::path& file, Hash work) : file_(file) {
  const std::string header =
      formatted("{{\"reprise_sweep\":1,\"work\":\"{}\"}}\n", to_string(work));
  std::string text = fs::exists(file) ? read_file(file, limits::stored_file_bytes) : "";
  text = text.starts_with(header) ? std::string(whole_lines_of(text)) : header;
  parse_json_lines(text, file.string(), [&](Json&& json) {
    const JsonView line = json;
    if (line.find("reprise_sweep")) return;
    verdicts_[line["seed"].natural()] = from_json<Verdict>(line["verdict"]);
  });
  write_file(file, text);
  stream_.open(file, std::ios::binary | std::ios::app);
}

void SweepJournal::add(std::uint64_t seed, const Verdict& verdict) {
  const std::string line =
      formatted("{{\"seed\":{},\"verdict\":{}}}\n", seed, to_text(to_json(verdict)));
  const std::lock_guard lock(mutex_);
  if (!(stream_ << line).flush()) throw Error(formatted("{}: cannot be written", file_.string()));
  verdicts_[seed] = verdict;
}

}  // namespace reprise
