#include <reprise/cli/command.hpp>
#include <reprise/cli/reports.hpp>
#include <reprise/compare/diff.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/platform/stopwatch.hpp>

#include <memory>
#include <string>

namespace reprise {
namespace {

class DiffCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"diff", "Find the first tick, system, draw and fields at which two runs part",
            "A build is a program, with an emulator in front if need be, in one argument.\n"
            "  diff LOG old/game new/game\n"
            "  diff LOG build/game 'qemu-aarch64 arm/game'\n"
            "  diff A.trace B.trace\n"
            "  diff A.bundle B.bundle                              (two players; needs no build)\n"
            "  diff A.bundle [BUILD]                               (a player against a replay)\n"
            "  diff LOG --set-b clearing=fcfs --tolerance 1e-9     (this program on both sides)"};
  }

  Options options() override {
    Options all{
        list_option("WHAT", "", "A log and up to two builds or traces; two traces; or bundles",
                    diff_.operands)
            .required(),
        rate_option("--rate-a", diff_.variation_a.run.rate),
        rate_option("--rate-b", diff_.variation_b.run.rate),
        settings_option("--set-a", diff_.variation_a.settings),
        settings_option("--set-b", diff_.variation_b.settings),
        {"--tolerance",
         "X",
         "Let numbers differ by this much, relative, and ignore draws",
         [this](const std::string& text) { set_tolerance(text); },
         {}},
        text_option("--keep", "FOLDER", "Where to leave both states (default: a new temporary one)",
                    keep_),
    };
    append(all, comparing_options(diff_.locate));
    append(all, reports_.options());
    return all;
  }

  bool locates() const override { return true; }

  ExitCode run(const Program& program) override {
    reports_.open();

    diff_.locate.state_folder = keep_;
    diff_.locate.request.series = reports_.wants_html();

    Results results;
    results.command = "diff";
    const Stopwatch stopwatch;
    results.verdicts.push_back(diff(program, diff_));
    results.verdicts.back().share_time(stopwatch.seconds());
    print_diff(results.verdicts.back());
    return reports_.publish(results);
  }

 private:
  void set_tolerance(const std::string& text) {
    const double tolerance = JsonView(parse_json(text, "the value")).number();
    if (tolerance < 0) throw Error("expected a number from 0 up");
    diff_.locate.compare.tolerance = tolerance;
  }

  DiffOptions diff_;
  std::string keep_;
  Reports reports_;
};

}  // namespace

std::unique_ptr<Command> diff_command() { return std::make_unique<DiffCommand>(); }

}  // namespace reprise
