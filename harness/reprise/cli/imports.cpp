#include <reprise/base/format.hpp>
#include <reprise/builds/imports.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/cli/reports.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/report/text.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace reprise {
namespace {

class ImportsCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"imports",
            "Check compiled code for libm, clocks, rand, outside reads and fused operations",
            "Give the simulation's own objects or library: a whole program has the harness's "
            "clock.\nExample: imports build/libgame.a"};
  }

  Options options() override {
    Options all{
        list_option("FILE", "", "Object files, or static or shared libraries", files_).required(),
        list_option("--allow", "NAME",
                    "Let through a symbol, a function that fuses, or a kind: libm, clocks, "
                    "randomness, environment, files or fused",
                    allowed_),
        text_option("--nm", "PROGRAM", "The nm for the files' target (default: nm)", nm_),
        text_option("--objdump", "PROGRAM",
                    "The objdump for the files' target (default: the one that goes with --nm)",
                    objdump_),
    };
    append(all, reports_.options());
    return all;
  }

  ExitCode run(const Program&) override {
    reports_.open();
    Results results;
    results.command = "imports";
    std::uint64_t import_count = 0;
    std::uint64_t varying_count = 0;
    std::uint64_t skipped_count = 0;
    const ImportsOptions chosen{split_command(nm_), split_command(objdump_), allowed_};
    for (const std::string& file : files_) {
      JudgedImports judged = judge_imports(file, chosen);
      import_count += judged.import_count;
      varying_count += judged.varying_count;
      const Verdict& verdict = results.verdicts.emplace_back(std::move(judged.verdict));
      if (verdict.exit_code() != ExitCode::same) print(to_text(verdict, wants_colour()));
      for (const CheckResult& result : verdict.checks) {
        if (result.outcome != Outcome::skipped) continue;
        print(without_controls(
            formatted("skipped   {}  [{}] {}\n", file, result.check, result.note)));
        ++skipped_count;
      }
    }
    if (import_count == 0 && results.exit_code() == ExitCode::same) {
      throw nothing_compared("the files import nothing; give objects or a library");
    }
    // reprise_add_imports_test looks for these words.
    const std::string skipped = skipped_count == 0
                                    ? ""
                                    : "; the search for fused instructions was skipped in " +
                                          counted(skipped_count, "file");
    print(formatted("{}, {}: {} varying{}\n", counted(files_.size(), "file"),
                    counted(import_count, "import"), varying_count, skipped));
    return reports_.publish(results);
  }

 private:
  std::vector<std::string> files_;
  std::vector<std::string> allowed_;
  std::string nm_ = "nm";
  std::string objdump_;
  Reports reports_;
};

}  // namespace

std::unique_ptr<Command> imports_command() { return std::make_unique<ImportsCommand>(); }

}  // namespace reprise
