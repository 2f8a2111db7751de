#include <reprise/report/svg.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/real_bits.hpp>
#include <reprise/report/markup.hpp>

#include <algorithm>

namespace reprise {
namespace {

// Maps a range of values onto a range of pixels.
struct Axis {
  double low;
  double high;
  double start;
  double end;

  double operator()(double value) const {
    if (high <= low) return (start + end) / 2;
    return start + (value / 2 - low / 2) / (high / 2 - low / 2) * (end - start);
  }
};

std::string svg_text(double x, double y, std::string_view anchor, std::string_view text) {
  return formatted(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor,
                   escape_markup(text));
}

bool is_plottable(double value) {
  return RealBits<double>::is_finite(std::bit_cast<std::uint64_t>(value));
}

}  // namespace

std::string spread_timeline(const Finding& finding) {
  constexpr double row_height = 18;
  std::vector<std::string> rows;
  for (const Spread& point : finding.spread) {
    for (const std::string& field : point.fields) {
      if (std::find(rows.begin(), rows.end(), field) == rows.end()) rows.push_back(field);
    }
  }
  if (rows.empty()) return {};
  const std::uint64_t first = finding.spread.front().tick;
  const std::uint64_t last = finding.spread.back().tick;
  const Axis axis{static_cast<double>(first), static_cast<double>(last), 190, 950};
  const auto x = [&](std::uint64_t tick) { return axis(static_cast<double>(tick)); };
  const double bottom = row_height * static_cast<double>(rows.size() + 1);
  std::string svg = formatted(R"(<svg role="img" viewBox="0 0 960 {}">)", bottom + 20);
  const auto bar = [&](std::string_view kind, double from, double to, double y) {
    svg += formatted(R"(<rect class="{}" x="{:.1f}" y="{}" width="{:.1f}" height="14"/>)", kind,
                     from, y, std::max(1.0, to - from + 0.4));
  };
  double y = 0;
  for (const std::string& row : rows) {
    y += row_height;
    svg += svg_text(axis.start - 8, y + 11, "end", row);
    bar("same", axis.start, axis.end, y);
    std::uint64_t before = first;
    for (const Spread& point : finding.spread) {
      if (std::count(point.fields.begin(), point.fields.end(), row) > 0) {
        bar("differs", x(before), x(point.tick), y);
      }
      before = point.tick;
    }
  }
  const double at = x(finding.tick);
  svg += formatted(R"(<path class="mark" d="M{:.1f} 14V{}"/>)", at, bottom);
  svg += svg_text(at, 10, at > 850 ? "end" : "middle", formatted("tick {}", finding.tick));
  svg += svg_text(axis.start, bottom + 12, "start", std::to_string(first));
  return svg + svg_text(axis.end, bottom + 12, "end", std::to_string(last)) + "</svg>";
}

std::string line_plot(const std::string& name, const Plot& plot) {
  std::vector<double> values;
  std::copy_if(plot.a.begin(), plot.a.end(), std::back_inserter(values), is_plottable);
  std::copy_if(plot.b.begin(), plot.b.end(), std::back_inserter(values), is_plottable);
  if (values.empty() || plot.ticks.empty()) return {};
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  const Axis x{static_cast<double>(plot.ticks.front()), static_cast<double>(plot.ticks.back()), 62,
               295};
  const Axis y{*low, *high, 100, 8};
  std::string svg =
      formatted(R"(<figure><figcaption>{}</figcaption><svg role="img" viewBox="0 0 300 118">)"
                R"(<path class="axis" d="M62 4V104H296"/>)",
                escape_markup(name));
  for (const auto& [side, line] : {std::pair{'b', &plot.b}, std::pair{'a', &plot.a}}) {
    std::string points;
    for (std::size_t i = 0; i < std::min(line->size(), plot.ticks.size()); ++i) {
      if (!is_plottable((*line)[i])) continue;
      points += formatted("{:.1f},{:.1f} ", x(static_cast<double>(plot.ticks[i])), y((*line)[i]));
    }
    if (!points.empty()) svg += formatted(R"(<polyline class="{}" points="{}"/>)", side, points);
  }
  svg += svg_text(58, y(*high) + 4, "end", formatted("{:.3g}", *high));
  if (*low < *high) svg += svg_text(58, 104, "end", formatted("{:.3g}", *low));
  svg += svg_text(62, 116, "start", std::to_string(plot.ticks.front()));
  return svg + svg_text(296, 116, "end", std::to_string(plot.ticks.back())) + "</svg></figure>";
}

}  // namespace reprise
