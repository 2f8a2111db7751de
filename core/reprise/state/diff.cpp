#include <reprise/state/diff.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/real_bits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/json/view.hpp>
#include <reprise/state/hash.hpp>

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
  PairWalk(const FieldPaths& fields, DifferenceVisitor visit) : fields_(fields), visit_(visit) {}

  void compare(const Json* a, const Json* b) {
    if (a != nullptr && b != nullptr) {
      if (a->if_array() && b->if_array()) return compare(*a->if_array(), *b->if_array());
      if (a->if_object() && b->if_object() && !are_other_alternatives(*a, *b)) {
        return compare(*a->if_object(), *b->if_object());
      }
      if (digest(*a) == digest(*b)) return;
    }
    visit_(path_, a, b);
  }

 private:
  bool is_map() const { return has_field(fields_, path_.field + "[].key"); }

  // A variant has a path of its own, for which alternative it holds. A struct has none.
  bool are_other_alternatives(const Json& a, const Json& b) const {
    const Json::Object& x = *a.if_object();
    const Json::Object& y = *b.if_object();
    return x.size() == 1 && y.size() == 1 && x[0].key != y[0].key &&
           fields_.contains(path_.field) && !is_map();
  }

  void compare(const Json::Array& a, const Json::Array& b) {
    const std::size_t value_length = path_.value.size();
    const std::size_t field_length = path_.field.size();
    // The list round an optional's optional is not in the field's path.
    if (has_field(fields_, path_.field + "[]")) path_.field += "[]";
    for (std::size_t i = 0; i < std::max(a.size(), b.size()); ++i) {
      const Json* in_a = i < a.size() ? &a[i] : nullptr;
      const Json* in_b = i < b.size() ? &b[i] : nullptr;
      if (in_a && in_b && digest(*in_a) == digest(*in_b)) continue;
      append_path_index(path_.value, i);
      compare(in_a, in_b);
      path_.value.resize(value_length);
    }
    path_.field.resize(field_length);
  }

  void compare(const Json::Object& a, const Json::Object& b) {
    const bool has_entries = is_map();
    const auto compare_member = [&](std::string_view key, const Json* in_a, const Json* in_b) {
      const std::size_t value_length = path_.value.size();
      const std::size_t field_length = path_.field.size();
      append_path_key(path_.value, key);
      if (has_entries) {
        path_.field += in_a != nullptr && in_b != nullptr ? "[].value" : "[]";
      } else {
        append_path_key(path_.field, key);
      }
      compare(in_a, in_b);
      path_.value.resize(value_length);
      path_.field.resize(field_length);
    };

    std::size_t same = 0;
    for (; same < std::min(a.size(), b.size()) && a[same].key == b[same].key; ++same) {
      compare_member(a[same].key, &a[same].value, &b[same].value);
    }
    std::map<std::string_view, std::pair<const Json*, const Json*>> by_key;
    for (std::size_t i = same; i < a.size(); ++i) by_key[a[i].key].first = &a[i].value;
    for (std::size_t i = same; i < b.size(); ++i) by_key[b[i].key].second = &b[i].value;
    for (const auto& [key, values] : by_key) compare_member(key, values.first, values.second);
  }

  const FieldPaths& fields_;
  DifferenceVisitor visit_;
  StatePath path_;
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

bool has_field(const FieldPaths& paths, const std::string& field) {
  const auto has_start = [&](const std::string& start) {
    const auto next = paths.lower_bound(start);
    return next != paths.end() && next->starts_with(start);
  };
  if (field.empty()) return !paths.empty();
  return paths.contains(field) || has_start(field + '.') || has_start(field + '[');
}

void each_difference(const Json& a, const Json& b, const FieldPaths& fields,
                     DifferenceVisitor visit) {
  PairWalk(fields, visit).compare(&a, &b);
}

void each_leaf(const Json& state, FunctionRef<void(const std::string&, const Json&)> visit) {
  std::string path;
  walk_leaves(state, path, visit);
}

bool is_within(std::string_view path, std::string_view field) {
  if (!path.starts_with(field)) return false;
  return field.empty() || path == field || path[field.size()] == '.' || path[field.size()] == '[';
}

FieldDifference describe_difference(const StatePath& path, const Json* a, const Json* b,
                                    std::span<const std::string> float_paths) {
  FieldDifference difference{path.value, shown_value(a), shown_value(b), std::nullopt, path.field};
  if (a == nullptr || b == nullptr || !a->is_number() || !b->is_number()) return difference;
  if (std::find(float_paths.begin(), float_paths.end(), path.field) != float_paths.end()) {
    difference.ulps = RealBits<float>::ulps_between(static_cast<float>(a->to_double()),
                                                    static_cast<float>(b->to_double()));
  } else if (a->if_double() != nullptr || b->if_double() != nullptr) {
    difference.ulps = RealBits<double>::ulps_between(a->to_double(), b->to_double());
  }
  return difference;
}

std::vector<FieldDifference> diff_states(StateView a, StateView b) {
  Hasher hasher;
  FieldPaths fields;
  for (const StateView state : {b, a}) {
    hasher.hash(state);
    hasher.each_field([&](const std::string& path, Hash) { fields.insert(path); });
  }
  const std::vector<std::string> floats = hasher.float_paths();
  std::vector<FieldDifference> differences;
  each_difference(state_to_json(a), state_to_json(b), fields,
                  [&](const StatePath& path, const Json* in_a, const Json* in_b) {
                    differences.push_back(describe_difference(path, in_a, in_b, floats));
                  });
  return differences;
}

}  // namespace reprise
