#include <reprise/base/format.hpp>
#include <reprise/checks/names.hpp>
#include <reprise/checks/verify.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/cli/logs.hpp>
#include <reprise/cli/reports.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/report/text.hpp>

namespace reprise {
namespace {

class VerifyCommand final : public Command {
 public:
  CommandHelp help() const override {
    const std::vector<std::string> checks(check_name::all.begin(), check_name::all.end());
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

  ExitCode run(const Program& program) override {
    Results results;
    results.command = "verify";
    results.shard = shard_.value_or(Shard{});
    results.coverage = describe_coverage(options_);
    options_.series = !reports_.html.empty();
    std::vector<std::filesystem::path> logs;
    std::uint64_t index = 0;
    for (const std::filesystem::path& log : find_logs(paths_)) {
      results.job = chain(results.job, hash_bytes(log.filename().string()));
      if (results.shard.holds(index++)) logs.push_back(log);
    }
    results.verdicts = judge_each(
        logs.size(), [&](std::size_t i) { return verify_log(program, logs[i], options_).verdict; });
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
