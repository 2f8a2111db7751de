#include <reprise/cli/reports.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/compare/evidence.hpp>
#include <reprise/platform/cleanup.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/report/github.hpp>
#include <reprise/report/html.hpp>
#include <reprise/report/junit.hpp>
#include <reprise/report/text.hpp>

#include <cstdlib>
#include <mutex>

namespace reprise {
namespace {

struct ReportForm {
  const char* option;
  const char* help;
  FileKind kind;
  std::string (*text_of)(const Results& results);
};

// In the order of Reports::Form.
constexpr std::array report_forms{
    ReportForm{"--json", "Write the results as JSON, which `merge` reads", FileKind::results,
               [](const Results& results) { return to_text(to_json(results)) + '\n'; }},
    ReportForm{"--junit", "Write the results as JUnit XML", FileKind::junit, to_junit},
    ReportForm{"--html", "Write the results as one self-contained page", FileKind::html, to_html},
};

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  namespace fs = std::filesystem;
  return !is_stream(a) &&
         fs::weakly_canonical(fs::absolute(a)) == fs::weakly_canonical(fs::absolute(b));
}

Results unfinished_results() {
  Results unfinished;
  unfinished.is_finished = false;
  unfinished.command = "command";
  unfinished.verdicts.push_back(
      {"the command", "the command has not finished: see its own output"});
  return unfinished;
}

// The summary is only a view of the results, so a failure to write it does not change them.
void add_to_step_summary(const Results& results) {
  const char* path = std::getenv("GITHUB_STEP_SUMMARY");
  if (path == nullptr || *path == '\0') return;
  try {
    std::error_code no_size;
    const std::uint64_t size = std::filesystem::file_size(path, no_size);
    GrowingFile(path).append(to_github_summary(results, no_size ? 0 : size));
  } catch (const Error& error) {
    tell(formatted("GITHUB_STEP_SUMMARY: {}", error.what()));
  }
}

}  // namespace

Reports::~Reports() {
  // A command that ends in an error says so, or the summary would show only other commands' passes.
  if (is_open_) add_to_step_summary(unfinished_results());
}

Options Reports::options() {
  Options all;
  for (std::size_t form = 0; form < form_count; ++form) {
    all.push_back(
        text_option(report_forms[form].option, "FILE", report_forms[form].help, paths_[form]));
  }
  return all;
}

void Reports::open(std::span<const std::string> inputs) {
  is_open_ = true;
  std::vector<std::string> taken(inputs.begin(), inputs.end());
  for (std::size_t form = 0; form < form_count; ++form) {
    const std::string& path = paths_[form];
    if (path.empty()) continue;
    for (const std::string& other : taken) {
      if (!is_same_file(path, other)) continue;
      throw Error(
          formatted("{} {}: the command names this file twice", report_forms[form].option, path));
    }
    taken.push_back(path);
  }
  withdraw();
  for (std::size_t form = 0; form < form_count; ++form) {
    if (!paths_[form].empty()) files_[form].emplace(paths_[form], report_forms[form].kind);
  }
}

void Reports::withdraw() const {
  for (std::size_t form = 0; form < form_count; ++form) {
    if (paths_[form].empty()) continue;
    try {
      const OutputFile file(paths_[form], report_forms[form].kind);
      if (!file.is_taken()) continue;
      file.write(report_forms[form].text_of(unfinished_results()));
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): open or publish says why.
    }
  }
}

void Reports::withdraw_those_named(std::span<char* const> arguments) {
  Reports named;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string_view word = arguments[i];
    for (std::size_t form = 0; form < form_count; ++form) {
      const std::string option = report_forms[form].option;
      if (word == option && i + 1 < arguments.size()) named.paths_[form] = arguments[i + 1];
      if (word.starts_with(option + '=')) named.paths_[form] = word.substr(option.size() + 1);
    }
  }
  named.withdraw();
}

ExitCode Reports::publish(const Results& results) {
  for (std::size_t form = 0; form < form_count; ++form) {
    if (files_[form]) write_uninterrupted(*files_[form], report_forms[form].text_of(results));
  }
  if (std::getenv("GITHUB_ACTIONS") != nullptr) {
    const char* workspace = std::getenv("GITHUB_WORKSPACE");
    write_to(stdout, to_github_annotations(results, workspace != nullptr ? workspace : ""));
  }
  add_to_step_summary(results);
  is_open_ = false;
  if (!results.verdicts.empty()) return results.exit_code();
  if (files_[json] && results.shard.count > 1) return ExitCode::same;  // `merge` gives the verdict.
  throw nothing_compared(
      formatted("shard {} has no work; one that writes --json for merge may be empty",
                to_string(results.shard)));
}

std::vector<Verdict> judge_each(std::size_t count, FunctionRef<Verdict(std::size_t)> judge) {
  std::vector<Verdict> verdicts(count);
  std::vector<bool> is_done(count);
  std::size_t printed = 0;
  std::mutex mutex;
  ProgressBar progress("logs", count);
  for_each_job(count, [&](std::size_t index) {
    verdicts[index] = judge(index);
    const std::lock_guard lock(mutex);
    is_done[index] = true;
    for (; printed < count && is_done[printed]; ++printed) {
      print(to_text(verdicts[printed], wants_colour()));
    }
    progress.advance();
  });
  return verdicts;
}

void print_diff(const Verdict& verdict) {
  print(to_text(verdict, wants_colour()) + joined(build_lines(verdict), ""));
}

}  // namespace reprise
