#include <reprise/base/format.hpp>
#include <reprise/base/output_file.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/platform/cleanup.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/search/shrink.hpp>

namespace reprise {
namespace {

namespace fs = std::filesystem;

class ShrinkCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"shrink", "Cut a failing log to the fewest inputs and ticks that fail the same way",
            "  shrink LOG                    for the first check that it fails\n"
            "  shrink LOG BUILD_A BUILD_B    for two builds that part on it"};
  }

  Options options() override {
    Options all{
        log_argument(log_),
        list_option("BUILD", "", "Two builds, as for diff", builds_),
        text_option("-o,--output", "LOG",
                    "Where to write (default: NAME.shrunk.replay.jsonl, here)", output_),
        flag("--force", "Overwrite that file if it exists", force_),
    };
    append(all, options_of(checks_));
    return all;
  }

  bool locates() const override { return true; }

  ExitCode run(const Program& program) override {
    if (!builds_.empty() && builds_.size() != 2) throw Error("give two builds, or none");
    const bool chooses_checks =
        !checks_.only.empty() || !checks_.skip.empty() || !checks_.rates.empty();
    if (!builds_.empty() && chooses_checks) {
      throw Error("--check, --skip and --rate cannot go with two builds, which are only compared");
    }
    if (!checks_.required.empty())
      throw Error("--require: a check that is skipped leaves nothing to shrink");
    checks_.expect_consistent();
    checks_.leave_out_golden("shrink");
    if (output_.empty()) {
      output_ = formatted("{}.shrunk{}", golden_path_of(log_).stem().string(), log_suffix);
    }
    const OutputFile output(output_, FileKind::log,
                            force_ ? Replaces::anything : Replaces::nothing);
    const fs::path folder = fs::path(output_).parent_path();
    const Shrunk shrunk = builds_.empty()
                              ? shrink_log(program, log_, folder, checks_)
                              : shrink_for_builds(builds_[0], builds_[1], log_, folder, checks_);
    write_uninterrupted(output, shrunk.text);
    print(formatted("shrunk    {}  {} -> {}, {} -> {}, in {} tries\n  still fails: {}\n", output_,
                    shrunk.before.inputs, counted(shrunk.after.inputs, "input"),
                    shrunk.before.ticks, counted(shrunk.after.ticks, "tick"), shrunk.tries,
                    shrunk.symptom.kind));
    return ExitCode::same;
  }

 private:
  std::string log_;
  std::vector<std::string> builds_;
  std::string output_;
  bool force_ = false;
  VerifyOptions checks_;
};

}  // namespace

std::unique_ptr<Command> shrink_command() { return std::make_unique<ShrinkCommand>(); }

}  // namespace reprise
