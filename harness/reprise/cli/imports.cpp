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
    return {"imports", "Check that compiled code calls no varying libm function, clock or rand",
            "Give the simulation's own objects or library: a whole program has the harness's "
            "clock.\nExample: imports build/libgame.a"};
  }

  Options options() override {
    Options all{
        list_option("FILE", "", "Object files, or static or shared libraries", files_).required(),
        list_option("--allow", "SYMBOL", "Let this one through, as for a profiler's clock",
                    allowed_),
        text_option("--nm", "PROGRAM", "The nm for the files' target (default: nm)", nm_),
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
    for (const std::string& file : files_) {
      JudgedImports judged = judge_imports(file, split_command(nm_), allowed_);
      import_count += judged.import_count;
      varying_count += judged.varying_count;
      const Verdict& verdict = results.verdicts.emplace_back(std::move(judged.verdict));
      if (verdict.exit_code() != ExitCode::same) print(to_text(verdict, wants_colour()));
    }
    if (import_count == 0 && results.exit_code() == ExitCode::same) {
      throw nothing_compared("the files import nothing; give objects or a library");
    }
    print(formatted("{}, {}: {} varying\n", counted(files_.size(), "file"),
                    counted(import_count, "import"), varying_count));
    return reports_.publish(results);
  }

 private:
  std::vector<std::string> files_;
  std::vector<std::string> allowed_;
  std::string nm_ = "nm";
  Reports reports_;
};

}  // namespace

std::unique_ptr<Command> imports_command() { return std::make_unique<ImportsCommand>(); }

}  // namespace reprise
