#include <reprise/compare/diff.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/format.hpp>
#include <reprise/compare/bundles.hpp>
#include <reprise/compare/diff_sides.hpp>
#include <reprise/platform/cleanup.hpp>
#include <reprise/run/trace_arguments.hpp>

#include <algorithm>
#include <optional>

namespace reprise {
namespace {

bool is_trace_file(const std::string& word) { return kind_of_file(word) == FileKind::trace; }
bool is_bundle_file(const std::string& word) { return kind_of_file(word) == FileKind::bundle; }
bool is_varied(const Variation& variation) { return !to_arguments(variation).empty(); }

class Differ {
 public:
  Differ(const Program& program, DiffOptions options)
      : program_(program),
        operands_(std::move(options.operands)),
        variation_a_(std::move(options.variation_a)),
        variation_b_(std::move(options.variation_b)),
        options_(std::move(options.locate)) {}

  Verdict run() {
    REPRISE_ASSERT(!operands_.empty());
    if (options_.compare.tolerance) {
      expect_tolerance_to_apply();
      options_.request.states = States::all;
    }
    const bool has_bundle = std::any_of(operands_.begin(), operands_.end(), is_bundle_file);
    return has_bundle ? diff_bundles() : diff_runs();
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

  Verdict diff_runs() {
    if (!is_trace_file(operands_.front())) {
      log_ = operands_.front();
      operands_.erase(operands_.begin());
    }
    const bool varies = is_varied(variation_a_) || is_varied(variation_b_);
    if (operands_.size() > 2 || (operands_.empty() && !varies) ||
        (log_.empty() && operands_.size() != 2)) {
      throw Error("give a log and two builds, or two traces (see --help)");
    }
    // With one build named, a is this program; or, if the sides vary, that build too.
    if (operands_.size() == 1) operands_.insert(operands_.begin(), varies ? operands_[0] : "");
    operands_.resize(2);
    const Side a = side_of(operands_[0], variation_a_);
    const Side b = side_of(operands_[1], variation_b_);
    options_.compare.same_source = operands_[0] == operands_[1] && a.can_replay;
    if (!log_.empty() && !a.can_replay && !b.can_replay &&
        a.trace({}).header.log != read_replay(program_.simulations, log_).digest()) {
      throw Error(formatted("{}: not a trace of {}, as it now stands", operands_[0], log_));
    }
    return diff_sides(log_, a, b, options_);
  }

  Verdict diff_bundles() {
    if (operands_.size() > 2 || !is_bundle_file(operands_[0])) {
      throw Error("give two bundles, or a bundle and then a build to replay it (see --help)");
    }
    operands_.resize(2);
    const bool has_two = is_bundle_file(operands_[1]);
    if (is_varied(variation_a_) || (has_two && is_varied(variation_b_))) {
      throw Error("a bundle is a record: it cannot be run at a rate, or with other settings");
    }
    if (options_.request.hash_ticks) {
      throw Error("--every-tick: a bundle has only the hashes that its recorder kept");
    }
    const NamedBundle player = read_bundle(operands_[0]);
    if (!has_two) return diff_with_replay(player);
    return diff_verdict({}, locate_in_bundles(player, read_bundle(operands_[1]), options_));
  }

  Verdict diff_with_replay(const NamedBundle& player) {
    if (operands_[1].empty()) find_simulation(program_.simulations, player.bundle.trace.header.sim);
    if (options_.state_folder.empty()) options_.state_folder = make_kept_folder();
    log_ = unpack_log(player, options_.state_folder).string();
    const Side replay = side_of(operands_[1], variation_b_);
    if (!replay.can_replay) throw Error("compare a bundle with a bundle or a build, not a trace");
    Verdict verdict = diff_verdict(player.path, locate_in_replay(player, replay, options_));
    std::optional<Finding>& finding = verdict.checks.front().finding;
    std::vector<std::string>& notes = finding ? finding->notes : verdict.notes;
    notes.insert(notes.begin(), finding ? "the replay does not reproduce what the player saw"
                                        : "the replay reproduces what the player saw");
    notes.push_back("the player's log: " + log_);
    return verdict;
  }

  Side side_of(const std::string& word, const Variation& variation) const {
    if (!word.empty() && is_trace_file(word)) {
      if (is_varied(variation)) {
        throw Error(formatted(
            "{}: a trace is a record: it cannot be run at a rate, or with other settings", word));
      }
      Trace trace = read_trace(word);
      if (!trace.end.columns.empty()) {
        throw Error(
            formatted("{}: its states have only some fields; trace with no --column", word));
      }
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
    name.insert(name.begin(), word.empty() ? program_.name : word);
    if (word.empty()) return own_side(joined(name, " "), program_, log_, variation);
    return program_side(joined(name, " "), build_named(word), log_, variation);
  }

  const Program& program_;
  std::vector<std::string> operands_;
  Variation variation_a_;
  Variation variation_b_;
  LocateOptions options_;
  std::string log_;
};

}  // namespace

Verdict diff(const Program& program, DiffOptions options) {
  return Differ(program, std::move(options)).run();
}

}  // namespace reprise
