#include <reprise/state/diff.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/real_bits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/json/cursor.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/json/place.hpp>
#include <reprise/state/element_pairs.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/hash.hpp>
#include <reprise/state/path_tree.hpp>

#include <map>

namespace reprise {
namespace {

using detail::PathNode;

Json read_briefly(JsonReader& reader) {
  return reader.peek() == JsonKind::number ? reader.number() : read_start_of_tree(reader);
}

class PairWalk {
 public:
  PairWalk(const FieldPaths& fields, const ListMatching& matching, DifferenceVisitor visit)
      : fields_(fields), matching_(matching), visit_(visit) {}

  void run(const JsonText& a, const JsonText& b) {
    JsonReader in_a(a);
    JsonReader in_b(b);
    compare(paths_.root(), in_a, in_b);
  }

 private:
  /// One step from a list or an object to a value inside it.
  struct Step {
    std::uint64_t index = 0;
    const std::string* key = nullptr;  // Null in a list.
    std::string label{};  // In place of the index, where that does not say which element.
  };

  /// What the states' paths say of a node, where its JSON does not.
  struct Layout {
    bool is_map;
    bool has_elements;    // The list round an optional's optional has none.
    bool has_own_column;  // A variant has one, for which alternative it holds. A struct has none.
  };

  Layout layout_of(const PathNode& node) {
    if (layouts_.size() <= node.index) layouts_.resize(2 * node.index + 1);
    std::optional<Layout>& layout = layouts_[node.index];
    if (!layout) {
      layout = {has_field(fields_, node.path.elements().member("key")),
                has_field(fields_, node.path.elements()), fields_.contains(node.path)};
    }
    return *layout;
  }

  void report(const PathNode& node, const Json* a, const Json* b) const {
    const auto place = [&] {
      std::string text;
      for (const Step& step : steps_) {
        if (!step.label.empty()) {
          text += '[' + step.label + ']';
        } else {
          step.key ? append_path_key(text, *step.key) : append_path_index(text, step.index);
        }
      }
      return text;
    };
    visit_({node.path, place, a, b});
  }

  // A null reader is a side that has no such value.
  void report(const PathNode& node, JsonReader* a, JsonReader* b) const {
    const Json in_a = a != nullptr ? read_briefly(*a) : Json();
    const Json in_b = b != nullptr ? read_briefly(*b) : Json();
    report(node, a != nullptr ? &in_a : nullptr, b != nullptr ? &in_b : nullptr);
  }

  void compare(PathNode& node, JsonReader& a, JsonReader& b) {
    const JsonKind kind = a.peek();
    if (is_saved_bytes(node) && is_text(kind) && is_text(b.peek()))
      return compare_saves(node, a, b);
    if (kind != b.peek()) return report(node, &a, &b);
    if (kind == JsonKind::list)
      return matching_.lines_up ? line_up_lists(node, a.take_text(), b.take_text())
                                : compare_lists(node, a, b);
    if (kind == JsonKind::object) return compare_objects(node, a, b);
    if (kind == JsonKind::string) {
      const std::string_view x = a.string();
      const std::string_view y = b.string();
      if (x != y) compare_leaves(node, x, y);
    } else if (kind != JsonKind::number) {
      const Json x = a.word();
      compare_leaves(node, x, b.word());
    } else if (!a.skip_number_with(b)) {
      const Json x = a.number();
      compare_leaves(node, x, b.number());
    }
  }

  void compare_leaves(const PathNode& node, const Json& a, const Json& b) const {
    // A digest takes 1000 and 1e3 for one number, but is slow.
    const bool are_unequal_numbers = a.is_number() && a.to_double() != b.to_double();
    if (are_unequal_numbers || digest(a) != digest(b)) report(node, &a, &b);
  }

  bool is_saved_bytes(const PathNode& node) const {
    return steps_.size() == 1 && node.name == saved_bytes_field && fields_.size() == 1 &&
           fields_.contains(node.path);
  }

  // Bytes that are not UTF-8 are written as an object.
  static bool is_text(JsonKind kind) {
    return kind == JsonKind::string || kind == JsonKind::object;
  }

  // All that follows the first difference may only have moved.
  void compare_saves(const PathNode& node, JsonReader& in_a, JsonReader& in_b) {
    const auto a = from_json<std::string>(read_tree(in_a));
    const auto b = from_json<std::string>(read_tree(in_b));
    if (a == b) return;
    const auto at = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    const bool are_text = is_utf8(a) && is_utf8(b) && a.find('\0') == std::string::npos;
    const auto shown = [&](const std::string& bytes) -> Json {
      constexpr std::size_t lead = 16;
      if (!are_text) return to_hex(bytes.substr(at, 4));
      std::string text = bytes.substr(at - std::min(at, lead), 2 * lead);
      std::erase_if(text, [](char letter) { return (letter & 0x80) != 0; });
      return text;
    };
    const Json of_a = shown(a);
    const Json of_b = shown(b);
    steps_.push_back({at});
    report(node, at < a.size() ? &of_a : nullptr, at < b.size() ? &of_b : nullptr);
    steps_.pop_back();
  }

  PathNode& elements_of(PathNode& list) {
    return layout_of(list).has_elements ? paths_.elements_of(list) : list;
  }

  void line_up_lists(PathNode& node, const JsonText& a, const JsonText& b) {
    constexpr std::uint64_t most_bytes = 4 << 20;
    if (std::max(a.text.size(), b.text.size()) > most_bytes) return compare_in_order(node, a, b);
    const std::string text_a = a.text.whole();
    const std::string text_b = b.text.whole();
    if (text_a == text_b) return;
    PathNode& elements = elements_of(node);
    const auto is_key = [&](const std::string& name) {
      return matching_.keys.contains(elements.path.member(name));
    };
    const std::vector<ElementPair> pairs = pair_elements(text_a, text_b, is_key);
    if (pairs.empty()) return compare_in_order(node, a, b);
    for (const ElementPair& pair : pairs) {
      steps_.push_back({.label = pair.label});
      if (const auto& moved = pair.moved) {
        const Json from = formatted("at {}", moved->first);
        const Json to = formatted("at {}", moved->second);
        report(elements, &from, &to);
      }
      JsonReader in_a({StoredText::borrowing(pair.a), a.file});
      JsonReader in_b({StoredText::borrowing(pair.b), b.file});
      pair.a.empty() || pair.b.empty()
          ? report(elements, pair.a.empty() ? nullptr : &in_a, pair.b.empty() ? nullptr : &in_b)
          : compare(elements, in_a, in_b);
      steps_.pop_back();
    }
  }

  void compare_in_order(PathNode& node, const JsonText& a, const JsonText& b) {
    JsonReader in_a(a);
    JsonReader in_b(b);
    in_a.peek();
    in_b.peek();
    compare_lists(node, in_a, in_b);
  }

  void compare_lists(PathNode& node, JsonReader& a, JsonReader& b) {
    PathNode& elements = elements_of(node);
    a.open();
    b.open();
    bool in_a = a.next_element();
    bool in_b = b.next_element();
    for (steps_.emplace_back(); in_a || in_b; ++steps_.back().index) {
      in_a&& in_b ? compare(elements, a, b)
                  : report(elements, in_a ? &a : nullptr, in_b ? &b : nullptr);
      in_a = in_a && a.next_element();
      in_b = in_b && b.next_element();
    }
    steps_.pop_back();
  }

  void compare_objects(PathNode& node, JsonReader& a, JsonReader& b) {
    const Layout layout = layout_of(node);
    a.open();
    b.open();
    for (bool is_first = true;; is_first = false) {
      const bool in_a = a.next_key();
      const bool in_b = b.next_key();
      if (!in_a && !in_b) return;
      if (in_a && in_b && a.key() == b.key()) {
        compare_member(node, layout, a.key(), &a, &b);
        continue;
      }
      const Members rest_a = rest_of_object(a, in_a);
      const Members rest_b = rest_of_object(b, in_b);
      const bool may_be_variants = is_first && layout.has_own_column && !layout.is_map;
      return may_be_variants && rest_a.size() == 1 && rest_b.size() == 1
                 ? report_other_alternatives(node, *rest_a.begin(), *rest_b.begin())
                 : compare_by_key(node, layout, rest_a, rest_b);
    }
  }

  using Members = std::map<std::string, JsonText>;

  static Members rest_of_object(JsonReader& reader, bool has_key) {
    Members members;
    for (; has_key; has_key = reader.next_key()) {
      JsonText& value = members[reader.key()];
      value = reader.take_text();
    }
    return members;
  }

  void report_other_alternatives(const PathNode& node, const Members::value_type& a,
                                 const Members::value_type& b) const {
    const auto whole = [](const Members::value_type& member) {
      JsonReader reader(member.second);
      return Json::object({{member.first, read_briefly(reader)}});
    };
    const Json in_a = whole(a);
    const Json in_b = whole(b);
    report(node, &in_a, &in_b);
  }

  void compare_by_key(PathNode& node, Layout layout, const Members& a, const Members& b) {
    for (auto x = a.begin(), y = b.begin(); x != a.end() || y != b.end();) {
      const bool in_a = y == b.end() || (x != a.end() && x->first <= y->first);
      const bool in_b = x == a.end() || (y != b.end() && y->first <= x->first);
      const std::string& key = in_a ? x->first : y->first;
      std::optional<JsonReader> value_a;
      std::optional<JsonReader> value_b;
      if (in_a) value_a.emplace((x++)->second);
      if (in_b) value_b.emplace((y++)->second);
      compare_member(node, layout, key, in_a ? &*value_a : nullptr, in_b ? &*value_b : nullptr);
    }
  }

  void compare_member(PathNode& node, Layout layout, const std::string& key, JsonReader* a,
                      JsonReader* b) {
    const bool in_both = a != nullptr && b != nullptr;
    // A reader's key changes as it reads on, so the step needs one that lasts.
    const std::string entry_key = layout.is_map ? key : std::string();
    PathNode* member = layout.is_map ? &paths_.elements_of(node) : &paths_.child(node, key);
    steps_.push_back({0, layout.is_map ? &entry_key : &member->name});
    if (layout.is_map && in_both) member = &paths_.child(*member, "value");
    in_both ? compare(*member, *a, *b) : report(*member, a, b);
    steps_.pop_back();
  }

  const FieldPaths& fields_;
  const ListMatching& matching_;
  DifferenceVisitor visit_;
  detail::PathTree paths_;
  std::vector<std::optional<Layout>> layouts_;  // By node.
  std::vector<Step> steps_;
};

void walk_leaves(JsonReader& reader, std::string& place,
                 FunctionRef<void(const std::string&, const Json&)> visit) {
  const JsonKind kind = reader.peek();
  if (kind != JsonKind::list && kind != JsonKind::object) return visit(place, read_briefly(reader));
  each_inner_value(reader, place, [&] {
    walk_leaves(reader, place, visit);
    return false;
  });
}

std::string shown_value(const Json* value) {
  constexpr std::size_t longest = 60;
  if (value == nullptr) return std::string(absent_value);
  if (value->if_string() != nullptr) return in_quotes(*value->if_string());
  std::string text = to_text(*value);
  if (text.size() <= longest) return text;
  text.resize(longest);
  while (!is_utf8(text)) text.pop_back();
  return text + "...";
}

}  // namespace

void each_difference(const JsonText& a, const JsonText& b, const FieldPaths& fields,
                     const ListMatching& matching, DifferenceVisitor visit) {
  PairWalk(fields, matching, visit).run(a, b);
}

void each_leaf(const JsonText& state, FunctionRef<void(const std::string&, const Json&)> visit) {
  JsonReader reader(state);
  std::string place;
  walk_leaves(reader, place, visit);
}

FieldDifference describe_difference(const Difference& difference, const FieldPaths& float_paths,
                                    const FieldPaths& double_paths) {
  const Json* a = difference.a;
  const Json* b = difference.b;
  FieldDifference described{difference.place(), shown_value(a), shown_value(b), std::nullopt,
                            difference.field};
  if (a == nullptr || b == nullptr || !a->is_number() || !b->is_number()) return described;
  if (float_paths.contains(difference.field)) {
    described.ulps = RealBits<float>::ulps_between(static_cast<float>(a->to_double()),
                                                   static_cast<float>(b->to_double()));
  } else if (a->if_double() || b->if_double() || double_paths.contains(difference.field)) {
    described.ulps = RealBits<double>::ulps_between(a->to_double(), b->to_double());
  }
  return described;
}

std::vector<FieldDifference> diff_states(StateView a, StateView b) {
  Hasher hasher;
  FieldPaths fields;
  for (const StateView state : {b, a}) {
    hasher.hash(state);
    hasher.each_field([&](const FieldPath& path, Hash) { fields.insert(path); });
  }
  const FieldPaths floats = hasher.float_paths();
  const FieldPaths doubles = hasher.double_paths();
  std::vector<FieldDifference> differences;
  each_difference(state_text(a), state_text(b), fields, {}, [&](const Difference& difference) {
    differences.push_back(describe_difference(difference, floats, doubles));
  });
  return differences;
}

}  // namespace reprise
