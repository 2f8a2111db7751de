#include <reprise/world/scenario.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/strict_fp.hpp>
#include <reprise/base/text.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/scenario_content.hpp>

#include <algorithm>

namespace reprise::world {
namespace {

constexpr unsigned char content_text[] = {
#include "world-content.json.inc"
};

constexpr std::array<std::string_view, 12> scenario_keys{
    "base",  "nations",   "provinces", "player", "clearing", "streams",
    "goods", "army_good", "recipes",   "needs",  "techs",    "events"};

struct BuiltInSize {
  std::uint32_t nations;
  std::uint32_t provinces;
};
constexpr std::array<std::string_view, 3> built_in_names{"small", "standard", "large"};
constexpr std::array<BuiltInSize, 3> built_in_sizes{{{10, 48}, {67, 657}, {670, 6570}}};

const Json& built_in_content() {
  static const Json content =
      parse_json_object({reinterpret_cast<const char*>(content_text), sizeof content_text},
                        "built-in scenario", JsonSyntax::hand_written);
  return content;
}

std::size_t built_in_index(JsonView name) {
  const auto found = std::find(built_in_names.begin(), built_in_names.end(), name.string());
  if (found == built_in_names.end()) {
    name.fail(formatted("unknown scenario {}; {}", in_quotes(name.string()),
                        suggestion(name.string(), built_in_names)));
  }
  return static_cast<std::size_t>(found - built_in_names.begin());
}

void read_size(JsonView scenario, BuiltInSize base, GameData& data) {
  const auto count = [&](std::string_view key, std::uint32_t inherited, std::uint32_t least,
                         std::uint32_t most) {
    const std::optional<JsonView> given = scenario.find(key);
    return given ? static_cast<std::uint32_t>(given->integer(least, most)) : inherited;
  };
  data.nations = count("nations", base.nations, 2, scenario_limits::nations);
  data.provinces = count("provinces", base.provinces, 2, scenario_limits::provinces);
  if (data.provinces < data.nations) {
    scenario[scenario.find("provinces") ? "provinces" : "nations"].fail(
        formatted("{} nations cannot share {} provinces, since each needs a capital; raise "
                  "\"provinces\" or lower \"nations\"",
                  data.nations, data.provinces));
  }
  data.player = static_cast<NationId>(count("player", 0, 0, data.nations - 1));
  data.geography = Geography(data.provinces);
}

void read_section(JsonView scenario, const ContentSection& section, GameData& data) {
  if (const std::optional<JsonView> own = scenario.find(section.key)) {
    return section.read(*own, data);
  }
  try {
    section.read(JsonView(built_in_content())[section.key], data);
  } catch (const Error& error) {
    // The built-in sections agree with each other, so only other goods can break one.
    scenario["goods"].fail(
        formatted("the built-in \"{0}\" cannot do with these goods; mend the goods, or give "
                  "\"{0}\" too ({1})",
                  section.key, error.what()));
  }
}

GameData read_changes(JsonView scenario, BuiltInSize base) {
  GameData data{};
  data.clearing = balance::default_clearing;
  data.streams = Streams::shared;
  read_size(scenario, base, data);
  if (const auto clearing = scenario.find("clearing")) read_json(*clearing, data.clearing);
  if (const auto streams = scenario.find("streams")) read_json(*streams, data.streams);
  for (const ContentSection& section : content_sections()) read_section(scenario, section, data);
  return data;
}

template <std::size_t Index>
const GameData& read_once() {
  static const GameData data = read_changes(Json::object(), built_in_sizes[Index]);
  return data;
}

const GameData& named_scenario(JsonView name) {
  constexpr std::array readers{&read_once<0>, &read_once<1>, &read_once<2>};
  return readers[built_in_index(name)]();
}

}  // namespace

const GameData& built_in_scenario(std::string_view name) {
  const Json as_json = name;
  const GameData* data = &named_scenario(as_json);
  return *data;
}

GameData read_scenario(JsonView scenario) {
  if (scenario.json().if_string() != nullptr) return named_scenario(scenario);
  if (scenario.json().if_object() == nullptr) {
    scenario.fail_expecting("\"small\", \"standard\", \"large\" or a scenario object");
  }
  scenario.allow_keys(scenario_keys);
  const Json standard = "standard";
  const JsonView base = scenario.find("base").value_or(standard);
  return read_changes(scenario, built_in_sizes[built_in_index(base)]);
}

bool looks_like_scenario(const Json& file) {
  return std::any_of(scenario_keys.begin(), scenario_keys.end(),
                     [&](std::string_view key) { return file.find(key) != nullptr; });
}

}  // namespace reprise::world
