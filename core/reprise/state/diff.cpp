#include <reprise/state/diff.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/state/hash.hpp>
#include <reprise/state/json_view.hpp>
#include <reprise/state/real_bits.hpp>

#include <algorithm>
#include <map>

namespace reprise {
namespace {

void append_path_index(std::string& path, std::size_t index) {
  path += '[';
  append_number(path, std::uint64_t{index});
  path += ']';
}

class PairWalk {
 public:
  explicit PairWalk(DifferenceVisitor visit) : visit_(visit) {}

  void compare(const Json* a, const Json* b) {
    if (a != nullptr && b != nullptr) {
      if (a->if_array() && b->if_array()) return compare(*a->if_array(), *b->if_array());
      if (a->if_object() && b->if_object()) return compare(*a->if_object(), *b->if_object());
      if (digest(*a) == digest(*b)) return;
    }
    visit_(path_, a, b);
  }

 private:
  void compare(const Json::Array& a, const Json::Array& b) {
    const std::size_t length = path_.size();
    for (std::size_t i = 0; i < std::max(a.size(), b.size()); ++i) {
      const Json* in_a = i < a.size() ? &a[i] : nullptr;
      const Json* in_b = i < b.size() ? &b[i] : nullptr;
      if (in_a && in_b && digest(*in_a) == digest(*in_b)) continue;
      append_path_index(path_, i);
      compare(in_a, in_b);
      path_.resize(length);
    }
  }

  void compare(const Json::Object& a, const Json::Object& b) {
    std::size_t same = 0;
    for (; same < std::min(a.size(), b.size()) && a[same].key == b[same].key; ++same) {
      compare_member(a[same].key, &a[same].value, &b[same].value);
    }
    std::map<std::string_view, std::pair<const Json*, const Json*>> by_key;
    for (std::size_t i = same; i < a.size(); ++i) by_key[a[i].key].first = &a[i].value;
    for (std::size_t i = same; i < b.size(); ++i) by_key[b[i].key].second = &b[i].value;
    for (const auto& [key, values] : by_key) compare_member(key, values.first, values.second);
  }

  void compare_member(std::string_view key, const Json* a, const Json* b) {
    const std::size_t length = path_.size();
    append_path_key(path_, key);
    compare(a, b);
    path_.resize(length);
  }

  DifferenceVisitor visit_;
  std::string path_;
};

void walk_leaves(const Json& value, std::string& path,
                 FunctionRef<void(const std::string&, const Json&)> visit) {
  const std::size_t length = path.size();
  if (const Json::Array* array = value.if_array()) {
    for (std::size_t i = 0; i < array->size(); ++i) {
      append_path_index(path, i);
      walk_leaves((*array)[i], path, visit);
      path.resize(length);
    }
  } else if (const Json::Object* object = value.if_object()) {
    for (const auto& [key, member] : *object) {
      append_path_key(path, key);
      walk_leaves(member, path, visit);
      path.resize(length);
    }
  } else {
    visit(path, value);
  }
}

std::string shown_value(const Json* value) {
  constexpr std::size_t longest = 60;
  if (value == nullptr) return "(absent)";
  if (value->if_string() != nullptr) return in_quotes(*value->if_string());
  std::string text = to_text(*value);
  if (text.size() <= longest) return text;
  text.resize(longest);
  while (!is_utf8(text)) text.pop_back();
  return text + "...";
}

}  // namespace

void each_difference(const Json& a, const Json& b, DifferenceVisitor visit) {
  PairWalk(visit).compare(&a, &b);
}

void each_leaf(const Json& state, FunctionRef<void(const std::string&, const Json&)> visit) {
  std::string path;
  walk_leaves(state, path, visit);
}

std::string without_indices(std::string_view path) {
  std::string dropped;
  bool in_index = false;
  for (const char letter : path) {
    if (in_index && letter >= '0' && letter <= '9') continue;
    in_index = letter == '[';
    dropped += letter;
  }
  return dropped;
}

bool is_within(std::string_view path, std::string_view field) {
  if (!path.starts_with(field)) return false;
  return field.empty() || path == field || path[field.size()] == '.' || path[field.size()] == '[';
}

FieldDifference describe_difference(const std::string& path, const Json* a, const Json* b,
                                    Precision precision) {
  FieldDifference difference{path, shown_value(a), shown_value(b), std::nullopt};
  if (a == nullptr || b == nullptr || !a->is_number() || !b->is_number()) return difference;
  if (precision == Precision::of_float) {
    difference.ulps = RealBits<float>::ulps_between(static_cast<float>(a->to_double()),
                                                    static_cast<float>(b->to_double()));
  } else if (a->if_double() != nullptr || b->if_double() != nullptr) {
    difference.ulps = RealBits<double>::ulps_between(a->to_double(), b->to_double());
  }
  return difference;
}

std::vector<FieldDifference> diff_states(StateView a, StateView b) {
  Hasher hasher;
  hasher.hash(a);
  const std::vector<std::string> floats = hasher.float_paths();
  std::vector<FieldDifference> differences;
  each_difference(
      state_to_json(a), state_to_json(b),
      [&](const std::string& path, const Json* in_a, const Json* in_b) {
        differences.push_back(describe_difference(path, in_a, in_b, precision_at(path, floats)));
      });
  return differences;
}

Precision precision_at(std::string_view path, std::span<const std::string> float_paths) {
  const bool is_float =
      std::find(float_paths.begin(), float_paths.end(), without_indices(path)) != float_paths.end();
  return is_float ? Precision::of_float : Precision::of_double;
}

}  // namespace reprise
