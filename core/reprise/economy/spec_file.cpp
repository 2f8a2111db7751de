#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/economy/scale_file.hpp>
#include <reprise/economy/spec_file.hpp>
#include <reprise/json/parse.hpp>

namespace reprise::economy {
namespace {

const std::string& read_name(JsonView json, std::string_view what) {
  if (json.json().if_string() == nullptr) json.fail_expecting(what);
  return json.string();
}

std::vector<std::string> read_names(JsonView json) {
  if (json.json().if_array() == nullptr) json.fail_expecting(R"(a list of names, as ["a", "b"])");
  std::vector<std::string> names;
  for (const JsonView each : json.elements()) names.push_back(read_name(each, "a name in quotes"));
  return names;
}

std::string edge_name(const EdgeSpec& edge) {
  return formatted("{} -> {}", edge.from ? in_quotes(*edge.from) : "source", in_quotes(edge.to));
}

EdgeSpec read_edge(JsonView json) {
  json.allow_keys({"from", "to", "per", "gate", "scale"});
  EdgeSpec edge;
  edge.to = read_name(json["to"], "a node's name");
  if (const auto from = json.find("from")) {
    edge.from = read_name(*from, R"(a node's name, or no "from" at all for a flat rate)");
  }
  if (!json["per"].json().is_number()) {
    json["per"].fail_expecting(formatted("a number, the rate of {}", edge_name(edge)));
  }
  edge.per = json["per"].number();
  if (const auto gate = json.find("gate")) {
    edge.gate = read_name(*gate, R"(a gate's name, or no "gate" at all)");
  }
  return edge;
}

Economy define_with_lines(const EconomySpec& spec, JsonView json) {
  try {
    return define_economy(spec);
  } catch (const SpecError& error) {
    JsonView place = json[error.place.list];
    if (error.place.index) place = place.at(*error.place.index);
    if (!error.place.key.empty()) place = place[error.place.key];
    place.fail(error.cause);
  }
}

}  // namespace

EconomyFile read_economy(JsonView json, std::span<const std::string_view> other_keys) {
  std::vector<std::string_view> keys{"nodes", "gates", "edges", "stocks"};
  keys.insert(keys.end(), other_keys.begin(), other_keys.end());
  json.allow_keys(keys);
  EconomySpec spec;
  spec.nodes = read_names(json["nodes"]);
  if (const auto gates = json.find("gates")) spec.gates = read_names(*gates);
  const std::vector<JsonView> edges = json["edges"].elements();
  for (const JsonView edge : edges) spec.edges.push_back(read_edge(edge));

  // A scale can be judged only against the finished graph, which is then defined again with it.
  Economy economy = define_with_lines(spec, json);
  bool has_scales = false;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const auto scale = edges[i].find("scale");
    if (scale) spec.edges[i].scale = read_scale(*scale, economy, edge_name(spec.edges[i]));
    has_scales = has_scales || scale;
  }
  if (has_scales) economy = define_economy(spec);

  Stocks stocks = zero_stocks(economy);
  if (const auto given = json.find("stocks")) {
    for (const auto& member : given->object()) {
      const JsonView value = json.view_of(member.value);
      const double stock = value.number();
      stocks[read_node(value, member.key, economy)] = stock;
    }
  }
  return {economy, std::move(stocks)};
}

EconomyFile parse_economy(std::string_view text, std::string_view file) {
  if (text.size() > limits::data_file_bytes) {
    throw Error(formatted("{}: the limit for a spec is {} bytes", file, limits::data_file_bytes));
  }
  return read_economy(parse_json_object(text, file, JsonSyntax::hand_written));
}

}  // namespace reprise::economy
