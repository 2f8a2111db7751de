#include <reprise/base/format.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/checks/verify_job.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/cli/reports.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/report/text.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {
namespace {

class VerifyCommand final : public Command {
 public:
  CommandHelp help() const override {
    const std::vector<std::string_view> names = check_names();
    const std::vector<std::string> checks(names.begin(), names.end());
    return {"verify", "Replay logs under every check, and compare them with their goldens",
            "Checks: " + joined(checks)};
  }

  Options options() override {
    Options all{paths_argument(paths_).required()};
    append(all, options_of(options_));
    append(all, reports_.options());
    all.push_back(shard_option(shard_));
    return all;
  }

  bool locates() const override { return true; }

  ExitCode run(const Program& program) override {
    reports_.open();
    options_.expect_consistent();
    options_.series = reports_.wants_html();
    options_.lists_globals = options_.only.empty();
    const VerifyJob job(program, paths_, options_, shard_.value_or(Shard{}));
    Results results = job.blank_results();
    results.verdicts = judge_each(job.size(), [&](std::size_t i) { return job.verify(i); });
    print(summary_of(results));
    return reports_.publish(results);
  }

 private:
  std::vector<std::string> paths_;
  VerifyOptions options_;
  Reports reports_;
  std::optional<Shard> shard_;
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<VerifyCommand>(); }

}  // namespace reprise
