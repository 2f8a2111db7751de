// `git bisect` would also try commits of a branch that forked before the good one. Those lack what
// the good one has, and so differ from it through no fault of theirs. So this halves one line of
// descent from good to bad, and enters a side branch only from its merge, against its own fork.
#include <reprise/search/bisection.hpp>

#include <reprise/base/format.hpp>
#include <reprise/platform/console.hpp>

#include <algorithm>
#include <map>
#include <numeric>

namespace reprise {
namespace {

class Bisection {
 public:
  Bisection(History& history, const std::filesystem::path& log, const LocateOptions& options)
      : history_(history), log_(log), options_(options) {}

  std::optional<Culprit> run(const std::string& good, const std::string& bad) {
    at_end("--good", good, [&] {
      add_baseline(good);
      if (differs(good)) throw Error("it does not agree with itself; run verify on it");
    });
    bool ends_differ = false;
    at_end("--bad", bad, [&] { ends_differ = differs(bad); });
    if (!ends_differ) return std::nullopt;
    return search(good, bad);
  }

 private:
  enum class Judgement { same, differs, skipped };

  void at_end(std::string_view option, const std::string& commit, FunctionRef<void()> action) {
    const std::string name = history_.describe(commit);
    tell(formatted("building {}", name));
    try {
      action();
    } catch (const Error& error) {
      throw Error(formatted("{} {}: {}", option, name, error.what()));
    }
  }

  Trace trace_at(const std::string& commit) {
    const Side side = history_.side_of(commit, log_);
    Trace trace = side.trace(options_.request);
    const bool is_large = !baselines_.empty() && baselines_.front().end.ticks_hashed;
    if (!is_large) ask_for_every_tick_if_older(side, options_.request, trace);
    return trace;
  }

  void add_baseline(const std::string& commit) {
    Trace trace = trace_at(commit);
    if (trace.end.failure) throw Error(to_string(*trace.end.failure));
    baselines_.push_back(std::move(trace));
  }

  // A side branch may or may not have picked up what the good commit has.
  bool differs(const std::string& commit) {
    const Trace trace = trace_at(commit);
    return std::all_of(baselines_.begin(), baselines_.end(), [&](const Trace& baseline) {
      return Comparison(options_.compare).first_divergence(baseline, trace).has_value();
    });
  }

  // False, once the user has been told why, if the commit is of no use.
  bool attempt(const std::string& commit, FunctionRef<std::string_view()> action) {
    std::string word;
    bool has_worked = false;
    try {
      word = action();
      has_worked = true;
    } catch (const GitError&) {
      throw;
    } catch (const Error& error) {
      word = formatted("skipped: {}", error.what());
    }
    tell(formatted("  {}: {}", history_.describe(commit), word));
    return has_worked;
  }

  Judgement judge(const std::string& commit) {
    Judgement judgement = Judgement::skipped;
    attempt(commit, [&] {
      judgement = differs(commit) ? Judgement::differs : Judgement::same;
      return judgement == Judgement::same ? "the same" : "differs";
    });
    return judgement;
  }

  // From `from` to `to`, both included, by first parents where it can.
  std::vector<std::string> line_of_descent(const std::string& from, const std::string& to) const {
    std::map<std::string, std::vector<std::string>> parents{{from, {}}};
    const std::string listed =
        git(history_.tree(), {"rev-list", "--parents", "--ancestry-path", from + ".." + to});
    for (const std::string& row : split_at('\n', listed)) {
      const std::vector<std::string> commits = split_at(' ', row);
      parents[commits.front()].assign(commits.begin() + 1, commits.end());
    }
    std::vector<std::string> line{to};
    while (line.back() != from) {
      const std::vector<std::string>& choice = parents[line.back()];
      const auto next = std::find_if(choice.begin(), choice.end(), [&](const std::string& each) {
        return parents.contains(each);
      });
      if (next == choice.end())
        throw GitError(formatted("git lists no way from {} to {}", from, to));
      line.push_back(*next);
    }
    std::reverse(line.begin(), line.end());
    return line;
  }

  Culprit search(const std::string& same, const std::string& differing) {
    const std::vector<std::string> line = line_of_descent(same, differing);
    std::size_t last_same = 0;
    std::size_t first_differing = line.size() - 1;
    std::vector<std::size_t> untried(line.size() - 2);
    std::iota(untried.begin(), untried.end(), std::size_t{1});
    while (!untried.empty()) {
      const std::size_t tried = untried[untried.size() / 2];
      const Judgement judgement = judge(line[tried]);
      if (judgement == Judgement::same) last_same = tried;
      if (judgement == Judgement::differs) first_differing = tried;
      std::erase_if(untried, [&](std::size_t each) {
        return each == tried || each <= last_same || each >= first_differing;
      });
    }
    Culprit culprit{{}, line[last_same]};
    for (std::size_t i = first_differing; i > last_same; --i) culprit.suspects.push_back(line[i]);
    return culprit.suspects.size() == 1 ? search_side_branches(std::move(culprit)) : culprit;
  }

  // A merge is itself at fault only if no branch that it brings in is.
  Culprit search_side_branches(Culprit culprit) {
    const std::string merge = culprit.suspects.front();
    for (const std::string& tip :
         split_at('\n', git(history_.tree(), {"rev-parse", merge + "^@"}))) {
      const auto fork = ask_git(history_.tree(), {"merge-base", culprit.last_same, tip});
      if (!fork || *fork == tip) continue;
      const bool has_baseline = attempt(*fork, [&] {
        add_baseline(*fork);
        return "a merged branch forks here";
      });
      const Judgement judgement = has_baseline ? judge(tip) : Judgement::skipped;
      if (judgement == Judgement::differs) {
        Culprit inner = search(*fork, tip);
        inner.merge = merge;
        return inner;
      }
      if (has_baseline) baselines_.pop_back();
      if (judgement == Judgement::same) continue;
      const std::string branch =
          git(history_.tree(), {"rev-list", "--topo-order", *fork + ".." + tip});
      for (std::string& commit : split_at('\n', branch))
        culprit.suspects.push_back(std::move(commit));
    }
    return culprit;
  }

  History& history_;
  const std::filesystem::path& log_;
  const LocateOptions& options_;
  std::vector<Trace> baselines_;  // The good commit's, then those of the forks that were entered.
};

}  // namespace

std::optional<Culprit> find_culprit(History& history, const std::filesystem::path& log,
                                    const LocateOptions& options, const std::string& good,
                                    const std::string& bad) {
  return Bisection(history, log, options).run(good, bad);
}

}  // namespace reprise
