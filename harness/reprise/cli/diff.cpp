#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/cli/diffing.hpp>
#include <reprise/cli/reports.hpp>
#include <reprise/state/json_parse.hpp>

#include <fstream>

namespace reprise {
namespace {

bool is_trace_file(const std::string& path) {
  std::string start(4096, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  const std::size_t key = start.find("\"reprise_trace\"");
  return key != std::string::npos && start.find('\0') > key;
}

class DiffCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"diff", "Find the first tick, system, draw and fields at which two runs part",
            "A build is a program, with an emulator in front if need be, in one argument.\n"
            "  diff LOG old/game new/game\n"
            "  diff LOG build/game 'qemu-aarch64 arm/game'\n"
            "  diff A.trace B.trace\n"
            "  diff LOG --set-b clearing=fcfs --tolerance 1e-9     (this program on both sides)"};
  }

  Options options() override {
    Options all{
        list_option("WHAT", "", "A log and up to two builds or traces; or two traces", words_)
            .required(),
        rate_option("--rate-a", variation_a_.run.rate),
        rate_option("--rate-b", variation_b_.run.rate),
        settings_option("--set-a", variation_a_.settings),
        settings_option("--set-b", variation_b_.settings),
        {"--tolerance",
         "X",
         "Let numbers differ by this much, relative, and ignore draws",
         [this](const std::string& text) { set_tolerance(text); },
         {}},
        text_option("--keep", "FOLDER", "Where to leave both states (default: a new temporary one)",
                    keep_),
    };
    append(all, comparing_options(options_));
    append(all, reports_.options());
    return all;
  }

  ExitCode run(const Program& program) override {
    if (!is_trace_file(words_.front())) {
      log_ = words_.front();
      words_.erase(words_.begin());
    }
    const bool varies = !to_arguments(options_of(variation_a_)).empty() ||
                        !to_arguments(options_of(variation_b_)).empty();
    if (words_.size() > 2 || (words_.empty() && !varies) || (log_.empty() && words_.size() != 2)) {
      throw Error("give a log and two builds, or two traces (see --help)");
    }
    // With one build named, a is this program; or, if the sides vary, that build too.
    if (words_.size() == 1) words_.insert(words_.begin(), varies ? words_[0] : "");
    words_.resize(2);
    options_.state_folder = keep_;
    options_.scope.series = !reports_.html.empty();
    const Side a = side_of(program, words_[0], variation_a_);
    const Side b = side_of(program, words_[1], variation_b_);
    Results results;
    results.command = "diff";
    results.verdicts.push_back(diff_sides(program, log_, a, b, options_));
    print_diff(results.verdicts.back());
    return reports_.publish(results);
  }

 private:
  void set_tolerance(const std::string& text) {
    const double tolerance = JsonView(parse_json(text, "the value")).number();
    if (tolerance < 0) throw Error("expected a number from 0 up");
    options_.compare.tolerance = tolerance;
    options_.scope.all_states = true;
  }

  Side side_of(const Program& program, const std::string& word, Variation& variation) const {
    if (!word.empty() && is_trace_file(word)) {
      Trace trace = parse_trace(read_file(word, limits::stored_file_bytes), word);
      const std::string name = formatted("{} ({})", word, trace.header.build);
      return recorded_side(name, std::move(trace));
    }
    if (log_.empty())
      throw Error(formatted("{}: not a trace. To run a build, put the log first", word));
    CommandLine name = to_arguments(options_of(variation));
    name.insert(name.begin(), word.empty() ? program.name : word);
    if (word.empty()) return own_side(joined(name, " "), program, log_, variation);
    return program_side(joined(name, " "), build_named(word), log_, variation);
  }

  std::vector<std::string> words_;
  std::string log_;
  Variation variation_a_;
  Variation variation_b_;
  LocateOptions options_;
  std::string keep_;
  Reports reports_;
};

}  // namespace

std::unique_ptr<Command> diff_command() { return std::make_unique<DiffCommand>(); }

}  // namespace reprise
