#include <reprise/search/fuzz/edits.hpp>

#include <reprise/base/real_bits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/json/parse.hpp>

#include <cstring>

namespace reprise::fuzz {
namespace {

constexpr std::array edge_reals{0.0,  -0.0, 0.5,  -1.0,  1e-9,  5e-324, 1e-300, 1e6,
                                1e12, 1e15, 1e30, 1e154, 1e300, -1e300, 3.4e38, 1.7e308};
constexpr std::array edge_bits{0, 1, 2, 3, 7, 8, 15, 16, 24, 31, 32, 53, 63};

// Long lists must not crowd out the fields beside them, nor a small envelope its large state.
double weight_of(const Json& value) {
  double sum = 0;
  if (const Json::Array* array = value.if_array()) {
    return 2 + (array->empty() ? 0 : weight_of(array->front()));
  }
  if (const Json::Object* object = value.if_object()) {
    for (const Json& member : object->values()) sum += weight_of(member);
  }
  const std::string* text = value.if_string();
  return text != nullptr && text->starts_with('{') ? 8 : 1 + sum;
}

struct Editor {
  const Parts& parts;
  MutateBytes mutate_bytes;
  Rng& rng;

  template <class List>
  auto& any_of(List& list) {
    return list[rng.below(list.size())];
  }

  std::string any_key_of(const Json::Object& object) {
    return object[rng.below(object.size())].key;
  }

  void edit(Json& value, const std::string& key) {
    if (Json::Object* object = value.if_object()) return edit_object(value, *object, key);
    if (rng.chance(0.15)) return replace(value, key);
    if (Json::Array* array = value.if_array()) {
      if (!array->empty() && rng.chance(0.65)) return edit(any_of(*array), key + "[]");
      return edit_list(*array, key + "[]");
    }
    if (value.is_number()) return edit_number(value);
    if (value.if_string() != nullptr) return edit_string(value, key);
    if (const bool* flag = value.if_bool()) {
      value = !*flag;
    } else {
      replace(value, key);
    }
  }

  Json part_under(const std::string& key) {
    const auto found = parts.values.find(rng.chance(0.9) ? key : any_of(parts.words));
    return found == parts.values.end() ? Json{} : any_of(found->second);
  }

  void replace(Json& value, const std::string& key) {
    switch (rng.below(12)) {
      case 0: value = Json{}; break;
      case 1: value = any_of(parts.words); break;
      case 2: value = Json::Array{value}; break;
      case 3: value = rng.chance(0.5) ? Json(0U) : Json::object(); break;
      default: value = part_under(key);
    }
  }

  void edit_object(Json& value, Json::Object& object, const std::string& key) {
    const std::span<Json> members = object.values();
    double left = rng.unit() * weight_of(value);
    for (std::size_t i = 0; i < members.size(); ++i) {
      left -= weight_of(members[i]);
      if (left < 0) return edit(members[i], object.keys()[i]);
    }
    const int choice = members.empty() ? 0 : rng.below(6);
    if (choice == 0) {
      const std::string& word = any_of(parts.words);
      value.set(word, part_under(word));
    } else if (choice == 1) {
      value.take(any_key_of(object));
    } else if (choice == 2) {
      Json renamed = value.take(any_key_of(object));
      value.set(any_of(parts.words), std::move(renamed));
    } else if (choice == 3) {
      graft_member(value, part_under(key));
    } else if (choice == 4 && !key.empty()) {
      replace(value, key);
    } else {
      edit_row(members);
    }
  }

  void graft_member(Json& value, const Json& donor) {
    const Json::Object* object = donor.if_object();
    if (object == nullptr || object->empty()) return;
    const std::string key = any_key_of(*object);
    value.set(key, *donor.find(key));
  }

  // State is often kept as columns, which load only while their lengths agree.
  void edit_row(std::span<Json> members) {
    const Json::Array* model = any_of(members).if_array();
    if (model == nullptr || model->empty()) return;
    const std::ptrdiff_t length = std::ssize(*model);
    const std::ptrdiff_t row = rng.below(length);
    const bool removes = rng.chance(0.5);
    for (Json& member : members) {
      Json::Array* column = member.if_array();
      if (column == nullptr || std::ssize(*column) != length) continue;
      const auto at = column->begin() + row;
      removes ? column->erase(at) : column->insert(at, Json(*at));
    }
  }

  void edit_list(Json::Array& list, const std::string& key) {
    const int choice = list.empty() ? 0 : rng.below(8);
    const auto at = list.begin() + rng.below(std::ssize(list));
    if (choice < 2) {
      list.insert(choice == 0 ? list.end() : at, part_under(key));
    } else if (choice == 2) {
      list.erase(at);
    } else if (choice == 3) {
      list.erase(at, list.end());
    } else if (choice == 4) {
      std::swap(*at, any_of(list));
    } else if (choice == 5) {
      edit(*at, key);
      list.assign(list.size(), Json(*at));
    } else {
      list.push_back(Json(*at));
      if (choice == 6) edit(list.back(), key);
    }
  }

  // libFuzzer knows what the code has compared these bits with.
  std::uint64_t mutated_bits(std::uint64_t bits) const {
    std::string bytes(reinterpret_cast<const char*>(&bits), sizeof bits);
    mutate_bytes(bytes, sizeof bits);
    std::memcpy(&bits, bytes.data(), bytes.size());
    return bits;
  }

  void edit_number(Json& value) {
    const std::uint64_t* natural = value.if_unsigned();
    if (natural != nullptr && rng.chance(0.75)) {
      const std::uint64_t nudge = rng.below(std::uint64_t{3}) - 1;
      switch (rng.below(4)) {
        case 0: value = *natural + nudge; break;
        case 1: value = (std::uint64_t{1} << any_of(edge_bits)) + nudge; break;
        case 2: value = mutated_bits(*natural); break;
        default: value = rng.below(rng.chance(0.5) ? 16U : 400U);
      }
      return;
    }
    double real = value.to_double();
    switch (rng.below(6)) {
      case 0: real = -real; break;
      case 1: real *= 2 * rng.unit(); break;
      case 2: real *= any_of(edge_reals); break;
      case 3: real = std::bit_cast<double>(mutated_bits(std::bit_cast<std::uint64_t>(real))); break;
      default: real = any_of(edge_reals);
    }
    const bool is_finite = RealBits<double>::is_finite(std::bit_cast<std::uint64_t>(real));
    value = is_finite ? Json(real) : Json(rng.chance(0.5) ? "inf" : "nan:7ff8000000000000");
  }

  void edit_string(Json& value, const std::string& key) {
    std::string text = *value.if_string();
    if (text.starts_with('{') && rng.chance(0.7) && edit_inner_document(value)) return;
    if (rng.chance(0.5)) {
      value = part_under(key);
      return;
    }
    mutate_bytes(text, text.size() + 16);
    value = is_utf8(text) ? text : any_of(parts.words);
  }

  bool edit_inner_document(Json& value) {
    try {
      Json inner = parse_json(*value.if_string(), "");
      edit(inner, "");
      value = to_text(inner);
      return true;
    } catch (const Error&) {
      return false;
    }
  }
};

}  // namespace

void edit_lines(std::vector<Json>& lines, const Parts& parts, MutateBytes mutate_bytes, Rng& rng) {
  Editor editor{parts, mutate_bytes, rng};
  const auto at = lines.begin() + rng.below(std::ssize(lines));
  if (lines.size() == 1 || rng.chance(0.75)) return editor.edit(*at, "");
  switch (rng.below(3)) {
    case 0: lines.erase(at); break;
    case 1: editor.edit(*lines.insert(at, Json(*at)), ""); break;
    default: {
      Json line = parts.lines.empty() ? *at : editor.any_of(parts.lines);
      // Lines go in order of tick.
      if (line.find("tick") && at->find("tick")) line.set("tick", *at->find("tick"));
      lines.insert(at + 1, std::move(line));
    }
  }
}

}  // namespace reprise::fuzz
