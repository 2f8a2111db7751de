#include <reprise/world/scenario_content.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/strict_fp.hpp>
#include <reprise/base/text.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/world/scenario.hpp>

#include <limits>

namespace reprise::world {
namespace {

double number_in(JsonView json, double least, double most) {
  const double number = json.number();
  if (!(number >= least && number <= most)) {
    json.fail_expecting(formatted("a number from {} to {}", least, most));
  }
  return number;
}

double positive_amount(JsonView json) {
  return number_in(json, scenario_limits::least_amount, scenario_limits::most_amount);
}

void expect_count(JsonView json, std::size_t count, std::size_t least, std::size_t most) {
  if (count < least || count > most) {
    json.fail(formatted("expected {} to {} entries, found {}", least, most, count));
  }
}

std::vector<JsonView> entries_of(JsonView list, std::size_t least, std::size_t most) {
  expect_count(list, list.array().size(), least, most);
  return list.elements();
}

template <class List>
std::string new_name(JsonView entry, const List& earlier) {
  const JsonView name = entry["name"];
  if (name.string().empty() || name.string().size() > scenario_limits::name_bytes) {
    name.fail_expecting(formatted("a name of 1 to {} bytes", scenario_limits::name_bytes));
  }
  for (const auto& other : earlier) {
    if (other.name == name.string()) {
      name.fail(formatted("{} is used twice; rename one", in_quotes(other.name)));
    }
  }
  return name.string();
}

template <class Id, class Named>
Id id_named(const Table<Id, Named>& table, std::string_view name, JsonView place,
            std::string_view what) {
  for (const Id id : table.ids()) {
    if (table[id].name == name) return id;
  }
  std::vector<std::string_view> known;
  for (const Named& entry : table) known.emplace_back(entry.name);
  place.fail(formatted("unknown {} {}; {}", what, in_quotes(name), suggestion(name, known)));
}

// An object from goods' names to quantities.
std::vector<Amount> read_amounts(JsonView json, const GameData& data, std::size_t least,
                                 std::size_t most) {
  expect_count(json, json.object().size(), least, most);
  std::vector<Amount> amounts;
  for (const auto& member : json.object()) {
    const JsonView quantity = json.view_of(member.value);
    const GoodId good = id_named(data.goods, member.key, quantity, "good");
    amounts.push_back({good, positive_amount(quantity)});
  }
  return amounts;
}

void read_goods(JsonView json, GameData& data) {
  for (const JsonView entry : entries_of(json, 1, scenario_limits::list_entries)) {
    entry.allow_keys({"name", "price", "raw"});
    Good good{new_name(entry, data.goods), positive_amount(entry["price"]),
              entry.find("raw") && entry["raw"].boolean()};
    if (good.is_raw) data.raw_goods.push_back(static_cast<GoodId>(data.goods.size()));
    data.goods.push_back(std::move(good));
  }
  if (data.raw_goods.empty()) json.fail("the land has nothing to yield; give a good \"raw\": true");
}

void read_army_good(JsonView json, GameData& data) {
  data.army_good = id_named(data.goods, json.string(), json, "good");
}

// Factories buy on credit, so dearer batches would dwarf all the money that there is.
std::vector<Amount> read_batch(JsonView json, const GameData& data, std::size_t most) {
  std::vector<Amount> amounts = read_amounts(json, data, 1, most);
  for (const Amount& amount : amounts) {
    const Good& good = data.goods[amount.good];
    if (amount.quantity * good.base_price > scenario_limits::batch_value) {
      json[good.name].fail(formatted("at {} each, this is worth more than {}; use a smaller batch",
                                     good.base_price, scenario_limits::batch_value));
    }
  }
  return amounts;
}

void read_recipes(JsonView json, GameData& data) {
  for (const JsonView entry : entries_of(json, 1, scenario_limits::list_entries)) {
    entry.allow_keys({"name", "makes", "from"});
    data.recipes.push_back({new_name(entry, data.recipes),
                            read_batch(entry["makes"], data, 1).front(),
                            read_batch(entry["from"], data, scenario_limits::parts)});
  }
}

void read_needs(JsonView json, GameData& data) {
  constexpr std::array<std::string_view, class_count> classes{"peasants", "workers", "scholars",
                                                              "owners"};
  constexpr std::array<std::string_view, tier_count> tiers{"life", "everyday", "luxury"};
  json.allow_keys(classes);
  for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
    const JsonView baskets = json[classes[pop_class]];
    baskets.allow_keys(tiers);
    for (std::uint32_t tier = 0; tier < tier_count; ++tier) {
      Basket& basket = data.needs[pop_class][tier];
      basket = read_amounts(baskets[tiers[tier]], data, 1, scenario_limits::parts);
      for (Amount& need : basket) need.quantity /= 1000;  // The file counts by the thousand people.
    }
  }
}

void read_techs(JsonView json, GameData& data) {
  for (const JsonView entry : entries_of(json, 0, scenario_limits::list_entries)) {
    entry.allow_keys({"name", "after", "cost", "improves", "by"});
    Tech tech{new_name(entry, data.techs), std::nullopt, positive_amount(entry["cost"]),
              from_json<Modifier>(entry["improves"]), number_in(entry["by"], 0, 1)};
    if (const auto after = entry.find("after")) {
      tech.after = id_named(data.techs, after->string(), *after, "earlier tech");
    }
    data.techs.push_back(std::move(tech));
  }
}

Trigger read_trigger(JsonView json) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  json.allow_keys({"metric", "above", "below"});
  const std::optional<JsonView> above = json.find("above");
  const std::optional<JsonView> below = json.find("below");
  if (!above && !below) json.fail("a trigger needs \"above\", \"below\" or both");
  const Trigger trigger{from_json<Metric>(json["metric"]), above ? above->number() : -infinity,
                        below ? below->number() : infinity};
  if (trigger.above >= trigger.below) {
    json.fail("this trigger can never hold; make \"above\" less than \"below\"");
  }
  return trigger;
}

Choice read_choice(JsonView json, const Event& event, const GameData& data) {
  json.allow_keys(
      {"name", "treasury_months", "militancy", "prestige", "research", "deaths", "price"});
  const auto effect = [&](std::string_view key, double least, double most) {
    return json.find(key) ? number_in(json[key], least, most) : 0.0;
  };
  Choice choice{new_name(json, event.choices), effect("treasury_months", -24, 24),
                effect("militancy", -1, 1),    effect("prestige", -100, 100),
                effect("research", 0, 1e4),    effect("deaths", 0, 0.2)};
  if (const auto price = json.find("price")) {
    choice.price_shock = read_amounts(*price, data, 1, 1).front();
    number_in(price->view_of(price->object()[0].value), 0.1, 10);
  }
  return choice;
}

void read_events(JsonView json, GameData& data) {
  for (const JsonView entry : entries_of(json, 0, scenario_limits::list_entries)) {
    entry.allow_keys({"name", "weight", "when", "choices"});
    Event event{new_name(entry, data.events),
                static_cast<std::uint32_t>(entry["weight"].integer(1, 1000))};
    if (const auto when = entry.find("when")) {
      for (const JsonView trigger : entries_of(*when, 0, scenario_limits::parts)) {
        event.triggers.push_back(read_trigger(trigger));
      }
    }
    for (const JsonView choice : entries_of(entry["choices"], 1, scenario_limits::parts)) {
      event.choices.push_back(read_choice(choice, event, data));
    }
    data.events.push_back(std::move(event));
  }
}

}  // namespace

std::span<const ContentSection> content_sections() {
  static constexpr std::array<ContentSection, 6> sections{{{"goods", read_goods},
                                                           {"army_good", read_army_good},
                                                           {"recipes", read_recipes},
                                                           {"needs", read_needs},
                                                           {"techs", read_techs},
                                                           {"events", read_events}}};
  return sections;
}

}  // namespace reprise::world
