#include <reprise/report/matrix_table.hpp>

#include <reprise/base/format.hpp>

#include <algorithm>

namespace reprise {
namespace {

char mark_of(Standing standing) {
  constexpr std::size_t last_letter = 25;
  switch (standing.kind) {
    case Standing::Kind::no_trace: return '?';
    case Standing::Kind::stopped: return '!';
    case Standing::Kind::other_after_load: return 's';
    case Standing::Kind::finished: break;
  }
  return standing.group == 0 ? '=' : static_cast<char>('A' + std::min(standing.group, last_letter));
}

std::string row_ending(const Contender& contender, bool is_reference, std::string_view marks,
                       std::span<const Contest> contests) {
  if (!contender.error.empty()) return "NOT READY";
  if (contender.build.is_control) {
    const std::size_t proofs = count_proofs(contender.build, contests);
    return proofs > 0 ? formatted("diverged on {}, as a control must", counted(proofs, "log"))
                      : "A CONTROL THAT DID NOT DIVERGE";
  }
  if (marks.find_first_not_of("=?!s") != std::string_view::npos) return "DIVERGED";
  if (marks.find_first_of("!s") != std::string_view::npos) return "FAILED";
  if (marks.find('?') != std::string_view::npos) return "NOT COMPARED";
  return is_reference ? "the reference" : "the same";
}

}  // namespace

std::size_t count_proofs(const Build& control, std::span<const Contest> contests) {
  std::size_t proofs = 0;
  for (const Contest& contest : contests) {
    for (const CheckResult& result : contest.verdict.checks) {
      if (result.check == control.name && result.outcome == Outcome::passed) ++proofs;
    }
  }
  return proofs;
}

std::string matrix_table(std::span<const Contender> contenders, std::span<const Contest> contests) {
  std::size_t name_width = 0;
  for (const Contender& each : contenders)
    name_width = std::max(name_width, each.build.name.size());
  const std::size_t width = std::to_string(contests.size()).size() + 1;
  std::string legend;
  std::string table(name_width + 1, ' ');
  std::uint64_t comparisons = 0;
  std::uint64_t loads = 0;
  for (std::size_t log = 0; log < contests.size(); ++log) {
    const Verdict& verdict = contests[log].verdict;
    legend += formatted("{:>{}}  {:<16}  {}\n", log + 1, width,
                        verdict.hash ? to_string(*verdict.hash) : "", verdict.log);
    table += formatted("{:>{}}", log + 1, width);
    for (const CheckResult& result : verdict.checks) {
      (result.check == saves_check ? loads : comparisons) += result.comparisons;
    }
  }
  std::string compilers;
  for (const Contender& each : contenders) {
    const auto has_it = [&](const Contest& contest) {
      return contest.verdict.builds.contains(each.build.name);
    };
    const auto contest = std::find_if(contests.begin(), contests.end(), has_it);
    if (contest == contests.end()) continue;
    compilers += formatted("{:<{}}  {}\n", each.build.name, name_width,
                           contest->verdict.builds.at(each.build.name));
  }

  bool needs_key = false;
  for (std::size_t row = 0; row < contenders.size(); ++row) {
    table += formatted("\n{:<{}} ", contenders[row].build.name, name_width);
    std::string marks;
    for (const Contest& contest : contests) {
      marks += mark_of(contest.standings[row]);
      table += formatted("{:>{}}", marks.back(), width);
    }
    table += "   " + row_ending(contenders[row], row == 0, marks, contests);
    needs_key |= marks.find_first_not_of('=') != std::string::npos;
  }
  constexpr std::string_view key =
      "= agrees with the reference; builds with one letter agree with each other;\n"
      "! crashed or hung; s went wrong after loading a save; ? was not compared\n";
  return formatted("{}\n{}\n{}\n\n{}{}, {}: {} of checkpoints, and {} from a save\n", compilers,
                   legend, table, needs_key ? key : "", counted(contenders.size(), "build"),
                   counted(contests.size(), "log"), counted(comparisons, "comparison"),
                   counted(loads, "continuation"));
}

}  // namespace reprise
