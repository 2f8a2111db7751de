#include <reprise/base/format.hpp>
#include <reprise/base/strict_fp.hpp>
#include <reprise/base/text.hpp>
#include <reprise/economy/cost.hpp>
#include <reprise/economy/scale_file.hpp>
#include <reprise/math/wide.hpp>

#include <algorithm>
#include <array>

namespace reprise::economy {
namespace {

double optional_factor(JsonView json, std::string_view key, double fallback) {
  const std::optional<JsonView> value = json.find(key);
  return value ? read_not_negative(*value) : fallback;
}

void append_ascending(std::vector<double>& numbers, JsonView json) {
  if (!numbers.empty() && !(json.number() > numbers.back())) {
    json.fail_expecting(formatted("a number above the one before, {}", numbers.back()));
  }
  numbers.push_back(json.number());
}

Scale read_milestones(JsonView json, Node of) {
  json.allow_keys({"kind", "of", "thresholds", "multiplier"});
  Milestones milestones{{}, read_not_negative(json["multiplier"])};
  for (const JsonView each : json["thresholds"].elements()) {
    append_ascending(milestones.thresholds, each);
  }
  return [of, milestones](const Stocks& stocks) {
    return milestone_multiplier(stocks[of], milestones);
  };
}

Scale read_sqrt(JsonView json, Node of) {
  json.allow_keys({"kind", "of", "times", "plus"});
  const double times = optional_factor(json, "times", 1);
  const double plus = optional_factor(json, "plus", 0);
  return [=](const Stocks& stocks) { return plus + times * exact_sqrt(std::max(0.0, stocks[of])); };
}

Scale read_threshold(JsonView json, Node of) {
  json.allow_keys({"kind", "of", "at", "below", "above"});
  const double at = json["at"].number();
  const double below = optional_factor(json, "below", 0);
  const double above = optional_factor(json, "above", 1);
  return [=](const Stocks& stocks) { return stocks[of] >= at ? above : below; };
}

Scale read_table(JsonView json, Node of) {
  json.allow_keys({"kind", "of", "points", "interpolate"});
  const bool interpolate = json.find("interpolate") && json["interpolate"].boolean();
  std::vector<double> counts;
  std::vector<double> factors;
  for (const JsonView point : json["points"].elements()) {
    if (point.array().size() != 2) point.fail("a point is a list of two numbers: count, factor");
    append_ascending(counts, point.at(0));
    factors.push_back(read_not_negative(point.at(1)));
  }
  if (counts.empty()) json["points"].fail("a table needs at least one point");
  return [=](const Stocks& stocks) {
    const auto next = static_cast<std::size_t>(
        std::upper_bound(counts.begin(), counts.end(), stocks[of]) - counts.begin());
    if (next == 0) return factors.front();
    if (next == counts.size() || !interpolate) return factors[next - 1];
    const Wide last = counts[next - 1];
    const double part = ((stocks[of] - last) / (counts[next] - last)).to_double();
    return factors[next - 1] + (factors[next] - factors[next - 1]) * part;
  };
}

Scale read_one_scale(JsonView json, const Economy& economy, std::string_view edge_name) {
  static constexpr std::array<std::string_view, 4> kinds{"milestones", "sqrt", "threshold",
                                                         "table"};
  static constexpr std::array readers{read_milestones, read_sqrt, read_threshold, read_table};
  if (json.json().if_object() == nullptr) {
    json.fail_expecting(formatted(R"(an object with "kind" and "of", to scale {})", edge_name));
  }
  const std::string& kind = json["kind"].string();
  const auto found = std::find(kinds.begin(), kinds.end(), kind);
  if (found == kinds.end()) {
    json["kind"].fail(
        formatted("no scale is called {}; {}", in_quotes(kind), suggestion(kind, kinds)));
  }
  const Node of = read_steady_node(json["of"], json["of"].string(), economy,
                                   formatted("the scale of {}", edge_name));
  return readers[static_cast<std::size_t>(found - kinds.begin())](json, of);
}

}  // namespace

Scale read_scale(JsonView json, const Economy& economy, std::string_view edge_name) {
  if (json.json().if_array() == nullptr) return read_one_scale(json, economy, edge_name);
  std::vector<Scale> factors;
  for (const JsonView each : json.elements()) {
    factors.push_back(read_one_scale(each, economy, edge_name));
  }
  return [factors = std::move(factors)](const Stocks& stocks) {
    double product = 1;
    for (const Scale& factor : factors) product *= factor(stocks);
    return product;
  };
}

Node read_node(JsonView place, std::string_view name, const Economy& economy) {
  try {
    return economy.node(name);
  } catch (const Error& error) {
    place.fail(error.what());
  }
}

Node read_steady_node(JsonView place, std::string_view name, const Economy& economy,
                      std::string_view reader) {
  const Node node = read_node(place, name, economy);
  if (degree_of(economy, node) > 0) {
    place.fail(formatted(
        "{0} reads {1}, which the graph produces, so the answer would depend on the step size: "
        "read a node that only purchases change, or remove the edges into {1}",
        reader, in_quotes(name)));
  }
  return node;
}

double read_not_negative(JsonView json) {
  if (json.number() < 0) json.fail_expecting("a number that is not negative");
  return json.number();
}

}  // namespace reprise::economy
