#include <reprise/base/format.hpp>
#include <reprise/builds/imports.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/cli/reports.hpp>
#include <reprise/compare/evidence.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/stopwatch.hpp>
#include <reprise/report/text.hpp>

#include <algorithm>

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
    for (const std::string& file : files_) {
      const Verdict& verdict = results.verdicts.emplace_back(judge(file));
      if (verdict.exit_code() != ExitCode::same) print(to_text(verdict, wants_colour()));
    }
    if (import_count_ == 0 && results.exit_code() == ExitCode::same) {
      throw nothing_compared("the files import nothing; give objects or a library");
    }
    print(formatted("{}, {}: {} varying\n", counted(files_.size(), "file"),
                    counted(import_count_, "import"), varying_count_));
    return reports_.publish(results);
  }

 private:
  Verdict judge(const std::string& file) {
    const Stopwatch stopwatch;
    Verdict verdict;
    verdict.log = file;
    try {
      const auto [imports, symbol_count] = list_imports(file, split_command(nm_));
      import_count_ += imports.size();
      for (const Import& each : imports) {
        const std::string_view reason = why_varying(each.symbol);
        if (reason.empty() || std::count(allowed_.begin(), allowed_.end(), each.symbol)) continue;
        const std::string member = each.object.substr(each.object.rfind(':') + 1);
        verdict.checks.push_back(
            {"imports", Outcome::failed, 1,
             formatted("{} uses {}: {}", member == file ? "it" : member, each.symbol, reason)});
        ++varying_count_;
      }
      if (verdict.checks.empty()) {
        verdict.checks.push_back({"imports", Outcome::passed, symbol_count});
      }
    } catch (const Error& error) {
      verdict.error = error.what();
    }
    verdict.share_time(stopwatch.seconds());
    return verdict;
  }

  std::vector<std::string> files_;
  std::vector<std::string> allowed_;
  std::string nm_ = "nm";
  Reports reports_;
  std::uint64_t import_count_ = 0;
  std::uint64_t varying_count_ = 0;
};

}  // namespace

std::unique_ptr<Command> imports_command() { return std::make_unique<ImportsCommand>(); }

}  // namespace reprise
