#include <reprise/json/view.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

// Finds the place only when an error needs it, so that reading good input builds no paths.
bool find_place(const Json& from, const Json& target, JsonPlace& place) {
  const Json::Object* object = from.if_object();
  if (object != nullptr && !object->file().empty() && object->file() != place.file) {
    JsonPlace inner{object->file()};
    if (!find_place(from, target, inner)) return false;
    place = std::move(inner);
    return true;
  }
  if (&from == &target) return true;
  const std::size_t length = place.path.size();
  const auto search = [&](const Json& child, const auto& extend_path) {
    if (&child != &target && !child.if_array() && !child.if_object()) return false;
    extend_path();
    if (find_place(child, target, place)) return true;
    place.path.resize(length);
    return false;
  };
  if (object != nullptr) {
    for (const auto& member : *object) {
      if (search(member.value, [&] { append_path_key(place.path, member.key); })) return true;
    }
  } else if (const Json::Array* array = from.if_array()) {
    for (std::size_t i = 0; i < array->size(); ++i) {
      if (search((*array)[i], [&] { append_path_index(place.path, i); })) return true;
    }
  }
  return false;
}

// Above 2^53 a double may not be the number that was written.
std::optional<std::int64_t> exact_whole(const Json& value) {
  const double* number = value.if_double();
  if (number == nullptr || !(std::fabs(*number) < 0x1p53)) return std::nullopt;
  const auto whole = static_cast<std::int64_t>(*number);
  return static_cast<double>(whole) == *number ? std::optional(whole) : std::nullopt;
}

}  // namespace

std::string kind_and_value(const Json& value) {
  if (value.if_array() != nullptr) return "a list";
  if (value.if_object() != nullptr) return "an object";
  if (value.if_string() != nullptr) return "the string " + in_quotes(*value.if_string());
  return to_text(value);
}

bool JsonView::boolean() const {
  if (value_->if_bool() == nullptr) fail_expecting("true or false");
  return *value_->if_bool();
}

double JsonView::number() const {
  if (!value_->is_number()) fail_expecting("a number");
  return value_->to_double();
}

std::int64_t JsonView::integer(std::int64_t least, std::int64_t most) const {
  std::optional<std::int64_t> whole = exact_whole(*value_);
  if (const std::int64_t* number = value_->if_signed()) whole = *number;
  if (const std::uint64_t* number = value_->if_unsigned(); number && *number <= INT64_MAX) {
    whole = static_cast<std::int64_t>(*number);
  }
  if (!whole || *whole < least || *whole > most) {
    fail_expecting(formatted("a whole number from {} to {}", least, most));
  }
  return *whole;
}

std::uint64_t JsonView::natural(std::uint64_t most) const {
  if (const std::uint64_t* number = value_->if_unsigned(); number && *number <= most)
    return *number;
  const auto whole = value_->if_signed() ? *value_->if_signed() : exact_whole(*value_).value_or(-1);
  if (whole < 0 || static_cast<std::uint64_t>(whole) > most) {
    const bool inexact = value_->if_double() && value_->to_double() >= 0x1p53;
    fail_expecting(formatted("a whole number from 0 to {}{}", most,
                             inexact ? ", with all its digits written out" : ""));
  }
  return static_cast<std::uint64_t>(whole);
}

const std::string& JsonView::string() const {
  if (value_->if_string() == nullptr) fail_expecting("a string");
  return *value_->if_string();
}

const Json::Array& JsonView::array() const {
  if (value_->if_array() == nullptr) fail_expecting("a list");
  return *value_->if_array();
}

const Json::Object& JsonView::object() const {
  if (value_->if_object() == nullptr) fail_expecting("an object");
  return *value_->if_object();
}

JsonView JsonView::operator[](std::string_view key) const {
  const std::optional<JsonView> member = find(key);
  if (!member) fail(formatted("the key {} is missing", in_quotes(key)));
  return *member;
}

std::optional<JsonView> JsonView::find(std::string_view key) const {
  object();
  const Json* member = value_->find(key);
  return member != nullptr ? std::optional(view_of(*member)) : std::nullopt;
}

std::vector<JsonView> JsonView::elements() const {
  std::vector<JsonView> views;
  views.reserve(array().size());
  for (const Json& element : array()) views.push_back(view_of(element));
  return views;
}

void JsonView::allow_keys(std::span<const std::string_view> keys) const {
  for (const auto& [key, value] : object()) {
    if (std::find(keys.begin(), keys.end(), key) != keys.end()) continue;
    view_of(value).fail(formatted("unknown key {}; {}", in_quotes(key), suggestion(key, keys)));
  }
}

JsonPlace JsonView::place() const {
  JsonPlace found;
  find_place(*root_, *value_, found);
  found.line = value_->line();
  return found;
}

void JsonView::fail_expecting(std::string_view what) const {
  fail(formatted("expected {}, found {}", what, kind_and_value(*value_)));
}

}  // namespace reprise
