#include <reprise/state/path.hpp>

#include <reprise/json/place.hpp>

#include <algorithm>

namespace reprise {
namespace {

constexpr std::string_view elements_suffix = "[]";
constexpr std::string_view presence_suffix = ".(present)";

}  // namespace

FieldPath FieldPath::member(std::string_view name) const {
  FieldPath inner = *this;
  append_path_key(inner.text_, name);
  return inner;
}

FieldPath FieldPath::elements() const { return FieldPath(text_ + std::string(elements_suffix)); }

bool FieldPath::is_elements() const { return text_.ends_with(elements_suffix); }

FieldPath FieldPath::map_of_key() const {
  for (const FieldPath& outer : outer_paths()) {
    if (is_within(outer.elements().member("key"))) return outer;
  }
  return is_within(FieldPath().elements().member("key")) ? FieldPath() : *this;
}

FieldPath FieldPath::presence() const { return FieldPath(text_ + std::string(presence_suffix)); }

bool FieldPath::is_presence() const { return text_.ends_with(presence_suffix); }

FieldPath FieldPath::without_presence() const {
  return FieldPath(text_.substr(0, text_.size() - (is_presence() ? presence_suffix.size() : 0)));
}

bool FieldPath::is_within(const FieldPath& outer) const {
  if (!text_.starts_with(outer.text_)) return false;
  const std::size_t end = outer.text_.size();
  return end == 0 || end == text_.size() || text_[end] == '.' || text_[end] == '[';
}

std::vector<FieldPath> FieldPath::outer_paths() const {
  std::vector<FieldPath> outer;
  for (std::size_t end = 0; (end = text_.find_first_of(".[", end + 1)) != std::string::npos;) {
    outer.emplace_back(std::string_view(text_).substr(0, end));
  }
  return outer;
}

FieldPath FieldPath::top_level() const {
  // A name in quotes may hold a dot.
  const std::size_t name_end = text_.starts_with("[\"") ? text_.find("\"]") : 1;
  return FieldPath(text_.substr(0, text_.find_first_of(".[", name_end)));
}

std::vector<std::string> texts_of(const std::vector<FieldPath>& paths) {
  std::vector<std::string> texts;
  texts.reserve(paths.size());
  for (const FieldPath& path : paths) texts.push_back(path.text());
  return texts;
}

bool has_field(const FieldPaths& paths, const FieldPath& field) {
  const auto has_start = [&](const std::string& start) {
    const auto next = paths.lower_bound(FieldPath(start));
    return next != paths.end() && next->text().starts_with(start);
  };
  if (field.is_whole_state()) return !paths.empty();
  return paths.contains(field) || has_start(field.text() + '.') || has_start(field.text() + '[');
}

std::vector<FieldPath> outermost_paths(const FieldPaths& paths) {
  if (paths.contains({})) return {FieldPath()};
  std::vector<FieldPath> outermost;
  for (const FieldPath& path : paths) {
    const std::vector<FieldPath> outer = path.outer_paths();
    const auto is_listed = [&](const FieldPath& each) { return paths.contains(each); };
    if (std::none_of(outer.begin(), outer.end(), is_listed)) outermost.push_back(path);
  }
  return outermost;
}

std::uint64_t share_of_state_hash(const FieldPath& path, Hash column) {
  return share_of_sum(hash_bytes(path.text()), column);
}

}  // namespace reprise
