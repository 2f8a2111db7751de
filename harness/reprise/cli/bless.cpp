#include <reprise/base/format.hpp>
#include <reprise/base/output_file.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/checks/verify.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/platform/cleanup.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/report/text.hpp>
#include <reprise/run/corpus.hpp>

#include <algorithm>

namespace reprise {
namespace {

class BlessCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"bless", "Rewrite goldens, and say what moved",
            "A log that fails any other check is refused, and keeps its golden."};
  }

  Options options() override {
    Options all{paths_argument(paths_).required()};
    append(all, options_of(options_));
    return all;
  }

  ExitCode run(const Program& program) override {
    options_.expect_consistent();
    if (options_.skips(golden_check())) {
      throw Error("--skip golden: bless compares with the golden, to say what moved");
    }
    options_.required.push_back(&golden_check());
    const std::vector<std::filesystem::path> logs = find_logs(paths_);
    std::vector<Verified> verified(logs.size());
    {
      ProgressBar progress("logs", logs.size());
      for_each_job(logs.size(), [&](std::size_t i) {
        verified[i] = verify_log(program, logs[i], options_);
        progress.advance();
      });
    }
    Results refused;
    for (Verified& each : verified) {
      if (!bless(each)) refused.verdicts.push_back(std::move(each.verdict));
    }
    print(formatted("{}: {} written, {} unchanged, {} refused\n", counted(logs.size(), "golden"),
                    written_, logs.size() - written_ - refused.verdicts.size(),
                    refused.verdicts.size()));
    return refused.verdicts.empty() ? ExitCode::same : refused.exit_code();
  }

 private:
  static bool refuse(const Verdict& verdict) {
    print(to_text(verdict, wants_colour()) + formatted("refused   {}\n", verdict.log));
    return false;
  }

  bool bless(Verified& verified) {
    Verdict& verdict = verified.verdict;
    std::optional<CheckResult> against_golden;
    if (!verdict.checks.empty() && find_check(verdict.checks.back().check) == &golden_check()) {
      against_golden = std::move(verdict.checks.back());
      verdict.checks.pop_back();
    }
    if (!verified.golden || verdict.first_failure() != nullptr) {
      if (verified.golden) verdict.error.clear();
      return refuse(verdict);
    }
    const bool agrees = against_golden && !against_golden->finding;
    if (agrees && !verified.golden_is_outdated) {
      print(formatted("unchanged {}\n", verdict.log));
      return true;
    }

    std::string what = "the same, in the present format\n";
    try {
      const OutputFile golden(golden_path_of(verdict.log), FileKind::golden);
      if (!against_golden) {
        what = golden.is_taken() ? "replaces one that could not be read: " + verdict.error + '\n'
                                 : "new\n";
      } else if (std::optional<Finding>& finding = against_golden->finding) {
        finding->reproduce.clear();
        finding->advice.clear();
        what = place_of(*finding) + '\n' + details_of(*finding);
      }
      write_uninterrupted(golden, to_text(*verified.golden));
    } catch (const Error& error) {
      verdict.error = error.what();
      return refuse(verdict);
    }
    print(without_controls(formatted("blessed   {}  {}", verdict.log, what)));
    ++written_;
    return true;
  }

  std::vector<std::string> paths_;
  VerifyOptions options_;
  std::size_t written_ = 0;
};

}  // namespace

std::unique_ptr<Command> bless_command() { return std::make_unique<BlessCommand>(); }

}  // namespace reprise
