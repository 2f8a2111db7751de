#include <reprise/state/element_pairs.hpp>

#include <reprise/base/align.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/hash.hpp>
#include <reprise/json/reader.hpp>

#include <algorithm>
#include <map>

namespace reprise {
namespace {

using ElementTexts = std::vector<std::string_view>;
using ElementHashes = std::vector<std::uint64_t>;

// The elements of a list, or the members of an object. Any other value has none.
void each_part(std::string_view json,
               FunctionRef<void(const std::string& name, std::string_view text)> visit) {
  JsonReader reader({StoredText::borrowing(json), "a state"});
  const JsonKind kind = reader.peek();
  if (kind != JsonKind::list && kind != JsonKind::object) return;
  reader.open();
  while (kind == JsonKind::list ? reader.next_element() : reader.next_key()) {
    const std::string name = kind == JsonKind::list ? "" : reader.key();
    reader.peek();
    const auto start = static_cast<std::size_t>(reader.offset());
    reader.skip();
    visit(name, json.substr(start, static_cast<std::size_t>(reader.offset()) - start));
  }
}

ElementTexts parts_of(std::string_view json) {
  ElementTexts parts;
  each_part(json, [&](const std::string&, std::string_view text) { parts.push_back(text); });
  return parts;
}

template <class Texts>
ElementHashes hashes_of(const Texts& texts) {
  ElementHashes hashes;
  for (const auto& text : texts) hashes.push_back(static_cast<std::uint64_t>(hash_bytes(text)));
  return hashes;
}

// Such as "id 412". Nothing unless each element has a key, and no two share one.
std::optional<std::vector<std::string>> keys_of(const ElementTexts& elements,
                                                FunctionRef<bool(const std::string&)> is_key) {
  std::vector<std::string> keys;
  std::string key_name;
  for (const std::string_view element : elements) {
    std::string& key = keys.emplace_back();
    each_part(element, [&](const std::string& name, std::string_view text) {
      if (key_name.empty() && is_key(name)) key_name = name;
      if (!name.empty() && name == key_name) key = formatted("{} {}", name, text);
    });
    if (key.empty()) return std::nullopt;
  }
  ElementHashes sorted = hashes_of(keys);
  std::ranges::sort(sorted);
  if (std::ranges::adjacent_find(sorted) != sorted.end()) return std::nullopt;
  return keys;
}

std::vector<ElementPair> pair_by_key(const ElementTexts& a, const std::vector<std::string>& keys_a,
                                     const ElementTexts& b,
                                     const std::vector<std::string>& keys_b) {
  std::map<std::string_view, std::size_t> left_in_b;
  for (std::size_t j = 0; j < b.size(); ++j) left_in_b[keys_b[j]] = j;
  std::vector<ElementPair> pairs;
  std::optional<std::size_t> before;  // Where b has the last element that both have.
  for (std::size_t i = 0; i < a.size(); ++i) {
    ElementPair pair{a[i], {}, keys_a[i]};
    if (const auto found = left_in_b.extract(keys_a[i])) {
      const std::size_t j = found.mapped();
      pair.b = b[j];
      if (before > j) pair.moved = {i, j};
      before = j;
    }
    if (pair.a != pair.b || pair.moved) pairs.push_back(std::move(pair));
  }
  for (std::size_t j = 0; j < b.size(); ++j) {
    if (left_in_b.contains(keys_b[j])) pairs.push_back({{}, b[j], keys_b[j]});
  }
  return pairs;
}

// Gives each of the few one of the many, in order, so that the most members are equal.
std::vector<std::size_t> likest(std::span<const std::string_view> few,
                                std::span<const std::string_view> many) {
  constexpr std::size_t most_tried = 1 << 20;
  const std::size_t shifts = many.size() - few.size() + 1;
  std::vector<std::size_t> chosen(few.size());
  for (std::size_t i = 0; i < few.size(); ++i) chosen[i] = i;
  if (shifts == 1 || few.empty() || few.size() > most_tried / shifts) return chosen;
  std::vector<ElementHashes> members;
  for (const std::string_view each : many) members.push_back(hashes_of(parts_of(each)));
  // The most that the first i can score, with none shifted by more than the column's number.
  std::vector<std::vector<std::size_t>> best(few.size() + 1, std::vector<std::size_t>(shifts));
  for (std::size_t i = 0; i < few.size(); ++i) {
    const ElementHashes own = hashes_of(parts_of(few[i]));
    for (std::size_t shift = 0; shift < shifts; ++shift) {
      const ElementHashes& other = members[i + shift];
      std::size_t score = best[i][shift] + (few[i] == many[i + shift] ? 1 : 0);
      for (std::size_t k = 0; k < std::min(own.size(), other.size()); ++k)
        score += own[k] == other[k] ? 1 : 0;
      best[i + 1][shift] = std::max(score, shift > 0 ? best[i + 1][shift - 1] : 0);
    }
  }
  for (std::size_t i = few.size(), shift = shifts - 1; i > 0; --i) {
    while (shift > 0 && best[i][shift - 1] == best[i][shift]) --shift;
    chosen[i - 1] += shift;
  }
  return chosen;
}

// Equal elements anchor it, and those between two anchors pair off by likeness.
Alignment alignment_of(const ElementTexts& a, const ElementTexts& b) {
  Alignment anchors = align(hashes_of(a), hashes_of(b));
  anchors.emplace_back(a.size(), b.size());
  Alignment all;
  std::size_t i = 0;
  std::size_t j = 0;
  for (const auto& [end_a, end_b] : anchors) {
    const auto in_a = std::span(a).subspan(i, end_a - i);
    const auto in_b = std::span(b).subspan(j, end_b - j);
    const bool a_has_fewer = in_a.size() <= in_b.size();
    const std::vector<std::size_t> chosen = a_has_fewer ? likest(in_a, in_b) : likest(in_b, in_a);
    for (std::size_t k = 0; k < chosen.size(); ++k)
      all.emplace_back(i + (a_has_fewer ? k : chosen[k]), j + (a_has_fewer ? chosen[k] : k));
    all.emplace_back(end_a, end_b);
    i = end_a + 1;
    j = end_b + 1;
  }
  return all;
}

std::vector<ElementPair> pair_by_likeness(const ElementTexts& a, const ElementTexts& b) {
  std::vector<ElementPair> pairs;
  std::size_t i = 0;
  std::size_t j = 0;
  for (const auto& [next_a, next_b] : alignment_of(a, b)) {
    for (; i < next_a; ++i) pairs.push_back({a[i], {}, std::to_string(i)});
    for (; j < next_b; ++j) pairs.push_back({{}, b[j], std::to_string(j)});
    if (i < a.size() && a[i] != b[j])
      pairs.push_back(
          {a[i], b[j], i == j ? std::to_string(i) : formatted("{} in a, {} in b", i, j)});
    ++i;
    ++j;
  }
  return pairs;
}

}  // namespace

std::vector<ElementPair> pair_elements(std::string_view list_a, std::string_view list_b,
                                       FunctionRef<bool(const std::string&)> is_key) {
  const ElementTexts a = parts_of(list_a);
  const ElementTexts b = parts_of(list_b);
  if (const auto keys_a = keys_of(a, is_key)) {
    if (const auto keys_b = keys_of(b, is_key)) return pair_by_key(a, *keys_a, b, *keys_b);
  }
  if (a.size() != b.size()) return pair_by_likeness(a, b);
  // In lists of one length, an index mostly means something. One element may have gone and
  // another come, though.
  if (a.empty() || !a[0].starts_with('{')) return {};
  std::size_t unequal = 0;
  for (std::size_t i = 0; i < a.size(); ++i) unequal += a[i] != b[i] ? 1 : 0;
  std::vector<ElementPair> pairs = pair_by_likeness(a, b);
  if (2 * pairs.size() >= unequal) pairs.clear();
  return pairs;
}

}  // namespace reprise
