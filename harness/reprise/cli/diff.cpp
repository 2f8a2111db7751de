#include <reprise/base/format.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/cli/reports.hpp>
#include <reprise/compare/bundles.hpp>
#include <reprise/compare/diff_sides.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/platform/cleanup.hpp>
#include <reprise/platform/stopwatch.hpp>

#include <algorithm>

namespace reprise {
namespace {

bool is_trace_file(const std::string& word) { return kind_of_file(word) == FileKind::trace; }
bool is_bundle_file(const std::string& word) { return kind_of_file(word) == FileKind::bundle; }
bool is_varied(const Variation& variation) { return !to_arguments(variation).empty(); }

class DiffCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"diff", "Find the first tick, system, draw and fields at which two runs part",
            "A build is a program, with an emulator in front if need be, in one argument.\n"
            "  diff LOG old/game new/game\n"
            "  diff LOG build/game 'qemu-aarch64 arm/game'\n"
            "  diff A.trace B.trace\n"
            "  diff A.bundle B.bundle                              (two players; needs no build)\n"
            "  diff A.bundle [BUILD]                               (a player against a replay)\n"
            "  diff LOG --set-b clearing=fcfs --tolerance 1e-9     (this program on both sides)"};
  }

  Options options() override {
    Options all{
        list_option("WHAT", "", "A log and up to two builds or traces; two traces; or bundles",
                    words_)
            .required(),
        rate_option("--rate-a", variation_a_.run.rate),
        rate_option("--rate-b", variation_b_.run.rate),
        settings_option("--set-a", variation_a_.settings),
        settings_option("--set-b", variation_b_.settings),
        {"--tolerance",
         "X",
         "Let numbers differ by this much, relative, and ignore draws",
         [this](const std::string& text) { set_tolerance(text); },
         {}},
        text_option("--keep", "FOLDER", "Where to leave both states (default: a new temporary one)",
                    keep_),
    };
    append(all, comparing_options(options_));
    append(all, reports_.options());
    return all;
  }

  ExitCode run(const Program& program) override {
    reports_.open();
    if (options_.compare.tolerance) expect_tolerance_to_apply();
    options_.state_folder = keep_;
    options_.request.series = reports_.wants_html();
    const bool has_bundle = std::any_of(words_.begin(), words_.end(), is_bundle_file);
    Results results;
    results.command = "diff";
    const Stopwatch stopwatch;
    results.verdicts.push_back(has_bundle ? diff_bundles(program) : diff_runs(program));
    results.verdicts.back().share_time(stopwatch.seconds());
    print_diff(results.verdicts.back());
    return reports_.publish(results);
  }

 private:
  void expect_tolerance_to_apply() const {
    const std::vector<std::string>& on = options_.compare.on;
    if (std::count(on.begin(), on.end(), draws_selector) > 0) {
      throw Error("--tolerance ignores draws, so it cannot go with --on draws");
    }
    if (options_.request.hash_ticks) {
      throw Error(
          "--tolerance compares whole states at the checkpoints, so it cannot go with "
          "--every-tick");
    }
  }

  Verdict diff_runs(const Program& program) {
    if (!is_trace_file(words_.front())) {
      log_ = words_.front();
      words_.erase(words_.begin());
    }
    const bool varies = is_varied(variation_a_) || is_varied(variation_b_);
    if (words_.size() > 2 || (words_.empty() && !varies) || (log_.empty() && words_.size() != 2)) {
      throw Error("give a log and two builds, or two traces (see --help)");
    }
    // With one build named, a is this program; or, if the sides vary, that build too.
    if (words_.size() == 1) words_.insert(words_.begin(), varies ? words_[0] : "");
    words_.resize(2);
    const Side a = side_of(program, words_[0], variation_a_);
    const Side b = side_of(program, words_[1], variation_b_);
    options_.compare.same_source = words_[0] == words_[1] && a.can_replay;
    if (!log_.empty() && !a.can_replay && !b.can_replay &&
        a.trace({}).header.log != read_replay(program.simulations, log_).digest()) {
      throw Error(formatted("{}: not a trace of {}, as it now stands", words_[0], log_));
    }
    return diff_sides(log_, a, b, options_);
  }

  Verdict diff_bundles(const Program& program) {
    if (words_.size() > 2 || !is_bundle_file(words_[0])) {
      throw Error("give two bundles, or a bundle and then a build to replay it (see --help)");
    }
    words_.resize(2);
    const bool has_two = is_bundle_file(words_[1]);
    if (is_varied(variation_a_) || (has_two && is_varied(variation_b_))) {
      throw Error("a bundle is a record: it cannot be run at a rate, or with other settings");
    }
    if (options_.request.hash_ticks) {
      throw Error("--every-tick: a bundle has only the hashes that its recorder kept");
    }
    const NamedBundle player = read_bundle(words_[0]);
    if (!has_two) return diff_with_replay(program, player);
    return diff_verdict({}, locate_in_bundles(player, read_bundle(words_[1]), options_));
  }

  Verdict diff_with_replay(const Program& program, const NamedBundle& player) {
    if (words_[1].empty()) find_simulation(program.simulations, player.bundle.trace.header.sim);
    if (keep_.empty()) options_.state_folder = make_kept_folder();
    log_ = unpack_log(player, options_.state_folder).string();
    const Side replay = side_of(program, words_[1], variation_b_);
    if (!replay.can_replay) throw Error("compare a bundle with a bundle or a build, not a trace");
    Verdict verdict = diff_verdict(player.path, locate_in_replay(player, replay, options_));
    std::optional<Finding>& finding = verdict.checks.front().finding;
    std::vector<std::string>& notes = finding ? finding->notes : verdict.notes;
    notes.insert(notes.begin(), finding ? "the replay does not reproduce what the player saw"
                                        : "the replay reproduces what the player saw");
    notes.push_back("the player's log: " + log_);
    return verdict;
  }

  void set_tolerance(const std::string& text) {
    const double tolerance = JsonView(parse_json(text, "the value")).number();
    if (tolerance < 0) throw Error("expected a number from 0 up");
    options_.compare.tolerance = tolerance;
    options_.request.states = States::all;
  }

  Side side_of(const Program& program, const std::string& word, const Variation& variation) const {
    if (!word.empty() && is_trace_file(word)) {
      if (is_varied(variation)) {
        throw Error(formatted(
            "{}: a trace is a record: it cannot be run at a rate, or with other settings", word));
      }
      Trace trace = read_trace(word);
      expect_ticks_asked_for(trace, options_.request, word);
      const std::string name = formatted("{} ({})", word, trace.header.build);
      return recorded_side(name, std::move(trace));
    }
    if (log_.empty())
      throw Error(formatted("{}: not a trace. To run a build, put the log first", word));
    if (const std::optional<FileKind> kind = word.empty() ? std::nullopt : kind_of_file(word)) {
      throw Error(formatted("{}: it is {}, not a build or a trace", word, to_string(*kind)));
    }
    CommandLine name = to_arguments(variation);
    name.insert(name.begin(), word.empty() ? program.name : word);
    if (word.empty()) return own_side(joined(name, " "), program, log_, variation);
    return program_side(joined(name, " "), build_named(word), log_, variation);
  }

  std::vector<std::string> words_;
  std::string log_;
  Variation variation_a_;
  Variation variation_b_;
  LocateOptions options_;
  std::string keep_;
  Reports reports_;
};

}  // namespace

std::unique_ptr<Command> diff_command() { return std::make_unique<DiffCommand>(); }

}  // namespace reprise
