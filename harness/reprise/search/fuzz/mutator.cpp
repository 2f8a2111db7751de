#include <reprise/search/fuzz/mutator.hpp>

#include <reprise/base/format.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/search/fuzz/edits.hpp>
#include <reprise/state/hash.hpp>

#include <set>

namespace reprise::fuzz {
namespace {

constexpr std::size_t longest_word = 48;
constexpr std::size_t most_values_under_a_key = 32;

// One object, or one on each line. Empty if the text is neither.
std::vector<Json> json_lines_of(std::string_view text) {
  std::vector<Json> lines;
  try {
    if (text.find("}\n{") == std::string_view::npos) {
      lines.push_back(parse_json_object(text, "", JsonSyntax::hand_written));
    } else {
      parse_json_lines(text, "", [&](Json&& line) { lines.push_back(std::move(line)); });
    }
  } catch (const Error&) {
    lines.clear();
  }
  return lines;
}

struct PartCollector {
  Parts& parts;
  std::set<std::string> words{};
  std::set<std::uint64_t> seen{};

  void collect(const std::string& key, const Json& value) {
    std::vector<Json>& values = parts.values[key];
    if (values.size() < most_values_under_a_key &&
        seen.insert(share_of_sum(hash_bytes(key), digest(value))).second) {
      values.push_back(value);
    }
    if (const Json::Array* array = value.if_array()) {
      for (const Json& element : *array) collect(key + "[]", element);
    } else if (const Json::Object* object = value.if_object()) {
      for (const auto& member : *object) {
        words.insert(member.key);
        collect(member.key, member.value);
      }
    } else if (const std::string* text = value.if_string(); text && text->size() <= longest_word) {
      words.insert(*text);
    }
  }
};

}  // namespace

Mutator::Mutator(const Target& target, std::span<const std::string> seeds, MutateBytes mutate_bytes)
    : target_(target), mutate_bytes_(mutate_bytes) {
  if (!target.is_json) return;
  PartCollector collector{parts_, {"", "inf", "-inf", "nan:7ff8000000000000", "hex"}};
  for (const std::string& seed : seeds) {
    for (Json& line : json_lines_of(seed)) {
      collector.collect("", line);
      parts_.lines.push_back(std::move(line));
    }
  }
  parts_.words.assign(collector.words.begin(), collector.words.end());
}

std::string Mutator::mutate(std::string_view input, std::size_t most, std::uint64_t seed) const {
  Rng rng(seed);
  std::vector<Json> lines;
  if (target_.is_json && rng.chance(0.8)) lines = json_lines_of(input);
  if (!lines.empty()) {
    do {
      edit_lines(lines, parts_, mutate_bytes_, rng);
    } while (rng.chance(0.3));
    if (std::string text = to_sealed_text(std::move(lines)); text.size() <= most) return text;
  }
  std::string bytes(input);
  mutate_bytes_(bytes, most);
  if (!target_.seal || rng.chance(0.25)) return bytes;
  std::string sealed = to_sealed_text(json_lines_of(bytes));
  return sealed.empty() || sealed.size() > most ? bytes : sealed;
}

std::string Mutator::to_sealed_text(std::vector<Json> lines) const {
  std::string text;
  for (Json& line : lines) {
    try {
      if (target_.seal) target_.seal(line);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a broken envelope is an input too.
    }
    text += to_text(line);
    text += '\n';
  }
  return text;
}

std::string Mutator::dictionary() const {
  std::vector<std::string> tokens{"null", "true", "false", "{}",    "[]",           "1e999",
                                  "-0",   "\r\n", "//",    "/* */", "\xef\xbb\xbf", "\\ud800"};
  for (const std::string& word : parts_.words) tokens.push_back(to_text(word));
  std::string text;
  for (const std::string& token : tokens) {
    text += '"';
    for (const char letter : token) text += formatted("\\x{:02x}", letter & 0xff);
    text += "\"\n";
  }
  return text;
}

}  // namespace reprise::fuzz
