#include <reprise/report/matrix_table.hpp>

#include <reprise/base/format.hpp>

#include <algorithm>
#include <set>

namespace reprise {
namespace {

char mark_of(MatrixCell cell) {
  constexpr std::size_t last_letter = 25;
  switch (cell.kind) {
    case MatrixCell::Kind::no_trace: return '?';
    case MatrixCell::Kind::stopped: return '!';
    case MatrixCell::Kind::diverged_after_load: return 's';
    case MatrixCell::Kind::finished: break;
  }
  return cell.group == 0 ? '=' : static_cast<char>('A' + std::min(cell.group, last_letter));
}

std::string row_ending(const PreparedBuild& prepared, std::size_t row,
                       std::span<const MatrixColumn> columns) {
  if (!prepared.error.empty()) return "NOT READY";
  if (prepared.build.is_control) {
    const std::size_t proofs = count_proofs(prepared.build, columns);
    return proofs > 0 ? formatted("diverged on {}, as a control must", counted(proofs, "log"))
                      : "A CONTROL THAT DID NOT DIVERGE";
  }
  using Kind = MatrixCell::Kind;
  std::set<Kind> kinds;
  bool has_known_failure = false;
  for (const MatrixColumn& column : columns) {
    const MatrixCell& cell = column.cells[row];
    if (cell.kind == Kind::finished && cell.group != 0 && !cell.is_known) return "DIVERGED";
    has_known_failure |= cell.is_known;
    kinds.insert(cell.kind);
  }
  if (kinds.contains(Kind::stopped) || kinds.contains(Kind::diverged_after_load)) return "FAILED";
  if (kinds.contains(Kind::no_trace)) return "NOT COMPARED";
  if (has_known_failure) return "diverged, as is known";
  return row == 0 ? "the reference" : "the same";
}

}  // namespace

std::string matrix_table(std::span<const PreparedBuild> builds,
                         std::span<const MatrixColumn> columns) {
  std::size_t name_width = 0;
  for (const PreparedBuild& each : builds)
    name_width = std::max(name_width, each.build.name.size());
  const std::size_t width = std::to_string(columns.size()).size() + 1;
  std::string legend;
  std::string table(name_width + 1, ' ');
  std::uint64_t comparisons = 0;
  std::uint64_t loads = 0;
  for (std::size_t log = 0; log < columns.size(); ++log) {
    const Verdict& verdict = columns[log].verdict;
    legend += formatted("{:>{}}  {:<16}  {}\n", log + 1, width,
                        verdict.hash ? to_string(*verdict.hash) : "", verdict.log);
    table += formatted("{:>{}}", log + 1, width);
    for (const CheckResult& result : verdict.checks) {
      (result.check == saves_check ? loads : comparisons) += result.comparisons;
    }
  }
  std::string compilers;
  for (const PreparedBuild& each : builds) {
    const auto has_it = [&](const MatrixColumn& column) {
      return column.verdict.builds.contains(each.build.name);
    };
    const auto column = std::find_if(columns.begin(), columns.end(), has_it);
    if (column == columns.end()) continue;
    compilers += formatted("{:<{}}  {}\n", each.build.name, name_width,
                           column->verdict.builds.at(each.build.name));
  }

  bool needs_key = false;
  for (std::size_t row = 0; row < builds.size(); ++row) {
    table += formatted("\n{:<{}} ", builds[row].build.name, name_width);
    for (const MatrixColumn& column : columns) {
      const MatrixCell& cell = column.cells[row];
      table += formatted("{:>{}}", mark_of(cell), width);
      needs_key |= cell.kind != MatrixCell::Kind::finished || cell.group != 0;
    }
    table += "   " + row_ending(builds[row], row, columns);
  }
  constexpr std::string_view key =
      "= agrees with the reference; builds with one letter agree with each other;\n"
      "! crashed or hung; s went wrong after loading a save; ? was not compared\n";
  return formatted("{}\n{}\n{}\n\n{}{}, {}: {} of checkpoints, and {} from a save\n", compilers,
                   legend, table, needs_key ? key : "", counted(builds.size(), "build"),
                   counted(columns.size(), "log"), counted(comparisons, "comparison"),
                   counted(loads, "continuation"));
}

}  // namespace reprise
