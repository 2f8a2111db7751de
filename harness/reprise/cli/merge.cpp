#include <reprise/cli/command.hpp>
#include <reprise/cli/reports.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/report/merge.hpp>
#include <reprise/report/text.hpp>

#include <memory>
#include <string>
#include <vector>

namespace reprise {
namespace {

class MergeCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"merge", "Join the --json results of shards into one verdict",
            "A shard that is missing is a failure."};
  }

  Options options() override {
    Options all{list_option("FILE", "", "The results of each shard", files_).required(),
                flag("--mixed-builds", "Accept shards that different programs ran", mixes_builds_)};
    append(all, reports_.options());
    return all;
  }

  ExitCode run(const Program&) override {
    reports_.open(files_);
    const Results merged = merge_results(files_, mixes_builds_);

    for (const Verdict& verdict : merged.verdicts) {
      if (verdict.exit_code() != ExitCode::same) print(to_text(verdict, wants_colour()));
    }
    print(summary_of(merged));
    return reports_.publish(merged);
  }

 private:
  std::vector<std::string> files_;
  bool mixes_builds_ = false;
  Reports reports_;
};

}  // namespace

std::unique_ptr<Command> merge_command() { return std::make_unique<MergeCommand>(); }

}  // namespace reprise
