#include <reprise/report/csv.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/number_text.hpp>

#include <algorithm>

namespace reprise {
namespace {

std::string text_cell(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool looks_like_a_formula = first != std::string_view::npos &&
                                    std::string_view("=+-@\t\r").find(text[first]) != text.npos;
  std::string cell = looks_like_a_formula ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace

void SeriesTable::add_row(std::uint64_t tick, std::string label, const Series& series) {
  Row row{tick, std::move(label), {}};
  for (const Series::Point& point : series.points) {
    const auto [column, is_new] = columns_.try_emplace(point.name, names_.size());
    if (is_new) names_.push_back(point.name);
    row.cells.resize(names_.size());
    row.cells[column->second] = point.value;
  }
  rows_.push_back(std::move(row));
}

std::string SeriesTable::to_csv() const {
  const bool has_labels =
      std::any_of(rows_.begin(), rows_.end(), [](const Row& row) { return !row.label.empty(); });
  std::string csv = has_labels ? "tick,label" : "tick";
  for (const std::string& name : names_) csv += ',' + text_cell(name);
  csv += '\n';
  for (const Row& row : rows_) {
    append_number(csv, row.tick);
    if (has_labels) csv += ',' + text_cell(row.label);
    for (std::size_t column = 0; column < names_.size(); ++column) {
      csv += ',';
      if (column < row.cells.size() && row.cells[column]) append_number(csv, *row.cells[column]);
    }
    csv += '\n';
  }
  return csv;
}

std::uint64_t SeriesCollector::next_stop(const Run& run, std::uint64_t tick) {
  return Checkpoints(run.first_tick(), run.last_tick(), most_rows.value_or(usual_rows))
      .next_from(tick);
}

void SeriesCollector::on_stop(const Run& run) {
  Series series;
  run.instance().series(series);
  table.add_row(run.tick(), run.instance().label(run.tick()), series);
}

}  // namespace reprise
