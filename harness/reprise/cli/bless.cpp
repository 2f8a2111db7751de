#include <reprise/base/format.hpp>
#include <reprise/checks/bless.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/report/text.hpp>
#include <reprise/run/corpus.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace reprise {
namespace {

void print_blessing(const Blessing& blessing, const Verdict& verdict) {
  if (blessing.kind == Blessing::Kind::refused) {
    print(to_text(verdict, wants_colour()) + formatted("refused   {}\n", verdict.log));
  } else if (blessing.kind == Blessing::Kind::unchanged) {
    print(formatted("unchanged {}\n", verdict.log));
  } else {
    const std::optional<Finding>& change = blessing.change;
    const std::string what =
        change ? place_of(*change) + '\n' + details_of(*change) : blessing.note + '\n';
    print(without_controls(formatted("blessed   {}  {}", verdict.log, what)));
  }
}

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

  bool locates() const override { return true; }

  ExitCode run(const Program& program) override {
    options_ = for_blessing(options_);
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
    std::size_t written = 0;
    for (Verified& each : verified) {
      const Blessing blessing = bless(each);
      print_blessing(blessing, each.verdict);
      if (blessing.kind == Blessing::Kind::written) ++written;
      if (blessing.kind == Blessing::Kind::refused)
        refused.verdicts.push_back(std::move(each.verdict));
    }
    print(formatted("{}: {} written, {} unchanged, {} refused\n", counted(logs.size(), "golden"),
                    written, logs.size() - written - refused.verdicts.size(),
                    refused.verdicts.size()));
    return refused.verdicts.empty() ? ExitCode::same : refused.exit_code();
  }

 private:
  std::vector<std::string> paths_;
  VerifyOptions options_;
};

}  // namespace

std::unique_ptr<Command> bless_command() { return std::make_unique<BlessCommand>(); }

}  // namespace reprise
