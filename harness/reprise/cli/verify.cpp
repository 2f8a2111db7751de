#include <reprise/base/format.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/checks/verify.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/cli/reports.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/loaded_code.hpp>
#include <reprise/report/text.hpp>
#include <reprise/run/corpus.hpp>

namespace reprise {
namespace {

// By values, so that two checkouts agree. The shard that has a bad file is the one to report it.
Hash digest_of_test(const Program& program, const std::filesystem::path& log) {
  Hash running = hash_bytes(log.filename().string());
  try {
    running = chain(running, read_replay(program.simulations, log).digest());
    return chain(running, hash_bytes(to_text(read_golden(golden_path_of(log)))));
  } catch (const Error&) {
    return running;
  }
}

Verdict verdict_of_lone_golden(const std::filesystem::path& golden) {
  return {golden.string(),
          formatted("{}: this golden has no log, {}{}; restore the log, or remove the golden",
                    golden.string(), golden.stem().string(), log_suffix)};
}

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

  ExitCode run(const Program& program) override {
    reports_.open();
    options_.expect_consistent();
    Results results;
    results.command = "verify";
    results.shard = shard_.value_or(Shard{});
    results.coverage = describe_coverage(options_);
    options_.series = reports_.wants_html();

    std::vector<std::filesystem::path> files = find_logs(paths_);
    const std::size_t log_count = files.size();
    if (options_.wants(golden_check())) {
      const auto goldens = find_goldens_with_no_log(paths_, files, program.simulations);
      files.insert(files.end(), goldens.begin(), goldens.end());
    }
    const bool is_sharded = results.shard.count > 1;
    if (is_sharded) results.program = digest_of_program(program.path);
    results.job = options_.digest();
    std::vector<std::size_t> own;
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (is_sharded) results.job = chain(results.job, digest_of_test(program, files[i]));
      if (results.shard.holds(i)) own.push_back(i);
    }
    results.verdicts = judge_each(own.size(), [&](std::size_t i) {
      const std::filesystem::path& file = files[own[i]];
      return own[i] < log_count ? verify_log(program, file, options_).verdict
                                : verdict_of_lone_golden(file);
    });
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
