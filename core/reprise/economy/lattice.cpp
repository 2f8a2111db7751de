#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/economy/lattice.hpp>
#include <reprise/economy/workspace.hpp>
#include <reprise/json/parse.hpp>

#include <algorithm>
#include <bit>
#include <charconv>

namespace reprise::economy {
namespace {

constexpr std::uint64_t largest_safe_integer = (std::uint64_t{1} << 53) - 1;

/// As ECMAScript prints a finite number: the shortest digits, plain from 1e-6 to below 1e21.
std::string script_number(double number) {
  if (number == 0) return "0";
  if (number < 0) return "-" + script_number(-number);
  std::string digits = formatted("{}", number);
  int point = 0;  // How many digits stand before the decimal point.
  if (const std::size_t e = digits.find('e'); e != std::string::npos) {
    point = std::stoi(digits.substr(e + 1));
    digits.resize(e);
  }
  point += static_cast<int>(std::min(digits.find('.'), digits.size()));
  std::erase(digits, '.');
  point -= static_cast<int>(digits.find_first_not_of('0'));
  digits.erase(0, digits.find_first_not_of('0'));
  digits.resize(digits.find_last_not_of('0') + 1);

  if (point > 21 || point <= -6) {
    return formatted("{}{}{}e{:+}", digits[0], digits.size() > 1 ? "." : "", digits.substr(1),
                     point - 1);
  }
  const auto places = static_cast<std::size_t>(std::abs(point));
  if (point <= 0) return "0." + std::string(places, '0') + digits;
  if (places >= digits.size()) return digits + std::string(places - digits.size(), '0');
  return digits.insert(places, ".");
}

/// A script's object lists such keys first, ascending. Any other name gives the largest rank.
std::uint32_t array_index_rank(const std::string& name) {
  std::uint32_t index = 0;
  std::from_chars(name.data(), name.data() + name.size(), index);
  return std::to_string(index) == name ? index : UINT32_MAX;
}

std::string state_text(const LatticeSave& save) {
  if (save.names.size() != save.ledger.stocks.size()) {
    throw Error(formatted("a Lattice save has {} for {}", counted(save.names.size(), "name"),
                          counted(save.ledger.stocks.size(), "stock")));
  }
  std::vector<std::pair<std::uint32_t, std::size_t>> order;
  order.reserve(save.names.size());
  for (const std::string& name : save.names)
    order.emplace_back(array_index_rank(name), order.size());
  std::sort(order.begin(), order.end());
  std::string text = R"({"stocks":{)";
  for (const auto& [rank, index] : order) {
    const double stock = save.ledger.stocks.data()[index];
    if (!std::isfinite(stock)) {
      detail::fail_on_number("the stock of " + in_quotes(save.names[index]), "finite", stock);
    }
    if (text.back() != '{') text += ',';
    text += reprise::to_text(Json(save.names[index]));
    text += ':' + script_number(stock);
  }
  return text + R"(},"atMs":)" + script_number(save.ledger.at_ms.since_1970()) + '}';
}

void read_state(JsonView state, LatticeSave& save) {
  state.allow_keys({"stocks", "atMs"});
  std::vector<double> stocks;
  for (const auto& member : state["stocks"].object()) {
    save.names.push_back(member.key);
    stocks.push_back(state.view_of(member.value).number());
  }
  save.ledger = {Stocks(stocks), EpochMillis(state["atMs"].number())};
}

}  // namespace

std::string lattice_checksum(std::string_view text) {
  if (!is_utf8(text)) throw Error("a Lattice save must be UTF-8");
  std::uint32_t sum = 0x811C9DC5;
  std::uint32_t units = 0;
  const auto take = [&](std::uint32_t unit) {
    sum = std::rotl((sum ^ unit) * 0xCC9E2D51, 13);
    ++units;
  };
  // The sum is over UTF-16 code units.
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    const int ones = std::countl_one(lead);
    std::uint32_t point = lead & (0x7fU >> ones);
    for (int i = 1; i < ones; ++i)
      point = point << 6 | (static_cast<unsigned char>(text[at++]) & 0x3fU);
    if (point > 0xffff) take(0xd800 + ((point - 0x10000) >> 10));
    take(point > 0xffff ? 0xdc00 + (point & 0x3ff) : point);
  }
  sum ^= units;
  sum = (sum ^ sum >> 16) * 0x85EBCA6B;
  sum = (sum ^ sum >> 13) * 0xC2B2AE35;
  return formatted("{:08x}", sum ^ sum >> 16);
}

bool is_lattice_save(const Json& json) {
  return json.find("d") != nullptr && (json.find("c") != nullptr || json.find("v") != nullptr);
}

LatticeSave read_lattice_save(JsonView json) {
  json.allow_keys({"v", "t", "n", "c", "d"});
  LatticeSave save;
  save.version = json["v"].natural(largest_safe_integer);
  save.written_at = EpochMillis(json["t"].number());
  save.write_count = json["n"].natural(largest_safe_integer);
  const std::string& state = json["d"].string();
  if (const std::string actual = lattice_checksum(state); json["c"].string() != actual) {
    json["c"].fail(
        formatted("the checksum is {}, but \"d\" sums to \"{}\": the save was edited or "
                  "damaged",
                  in_quotes(json["c"].string()), actual));
  }
  try {
    read_state(parse_json_object(state, "inside"), save);
  } catch (const Error& error) {
    json["d"].fail(error.what());
  }
  return save;
}

LatticeSave parse_lattice_save(std::string_view text, std::string_view file) {
  return read_lattice_save(parse_json_object(text, file));
}

Ledger ledger_of(const Economy& economy, const LatticeSave& save) {
  Ledger ledger{zero_stocks(economy), save.ledger.at_ms};
  std::vector<bool> is_saved(ledger.stocks.size());
  for (std::size_t i = 0; i < std::min(save.names.size(), save.ledger.stocks.size()); ++i) {
    const Node node = economy.node(save.names[i]);
    ledger.stocks[node] = save.ledger.stocks.data()[i];
    is_saved[static_cast<std::size_t>(node)] = true;
  }
  for (std::size_t node = 0; node < is_saved.size(); ++node) {
    if (is_saved[node]) continue;
    throw Error(formatted("the save has no stock of {}", in_quotes(economy.nodes()[node])));
  }
  expect_finite_stocks(economy, ledger.stocks);
  return ledger;
}

LatticeSave lattice_save_of(const Economy& economy, const Ledger& ledger, EpochMillis written_at) {
  expect_finite_stocks(economy, ledger.stocks);
  return {.written_at = written_at,
          .names = {economy.nodes().begin(), economy.nodes().end()},
          .ledger = ledger};
}

std::string to_text(const LatticeSave& save) {
  const std::string state = state_text(save);
  std::string text = formatted(R"({{"v":{},"t":{},"n":{},"c":"{}","d":)", save.version,
                               script_number(save.written_at.since_1970()), save.write_count,
                               lattice_checksum(state));
  text += reprise::to_text(Json(state));
  return text + '}';
}

}  // namespace reprise::economy
