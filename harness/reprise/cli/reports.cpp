#include <reprise/cli/reports.hpp>

#include <reprise/base/files.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/report/ci.hpp>
#include <reprise/report/html.hpp>
#include <reprise/report/text.hpp>

#include <cstdlib>
#include <mutex>

namespace reprise {

Options Reports::options() {
  return {text_option("--json", "FILE", "Write the results as JSON, which `merge` reads", json),
          text_option("--junit", "FILE", "Write the results as JUnit XML", junit),
          text_option("--html", "FILE", "Write the results as one self-contained page", html)};
}

ExitCode Reports::publish(const Results& results) const {
  if (!json.empty()) write_file(json, to_text(to_json(results)) + '\n');
  if (!junit.empty()) write_file(junit, to_junit(results));
  if (!html.empty()) write_file(html, to_html(results));
  if (std::getenv("GITHUB_ACTIONS") != nullptr) {
    const char* workspace = std::getenv("GITHUB_WORKSPACE");
    print(to_github_annotations(results, workspace != nullptr ? workspace : ""));
  }
  return results.exit_code();
}

Option shard_option(std::optional<Shard>& shard) {
  return parsed_option("--shard", "K/N", "Do only part K of N; `merge` joins the parts' --json",
                       shard);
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

}  // namespace reprise
