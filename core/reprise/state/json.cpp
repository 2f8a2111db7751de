#include <reprise/state/json.hpp>

#include <reprise/base/format.hpp>

#include <algorithm>

namespace reprise {

Json::Json(std::string value) : value_(Box<std::string>(std::move(value))) {}
Json::Json(Array value) : value_(Box<Array>(std::move(value))) {}
Json::Json(Object value) : value_(Box<Object>(std::move(value))) {}
Json Json::object() { return Object{}; }

const Json* Json::find(std::string_view key) const {
  if (const Object* object = if_object()) {
    for (const Member& member : object->members) {
      if (member.key == key) return &member.value;
    }
  }
  return nullptr;
}

Json* Json::find(std::string_view key) { return const_cast<Json*>(std::as_const(*this).find(key)); }

Json& Json::set(std::string_view key, Json value) {
  if (Json* existing = find(key)) return *existing = std::move(value);
  if (if_object() == nullptr) *this = object();
  if_object()->members.push_back({std::string(key), std::move(value)});
  return if_object()->members.back().value;
}

Json Json::take(std::string_view key) {
  Json* existing = find(key);
  if (existing == nullptr) return {};
  Json taken = std::move(*existing);
  std::erase_if(if_object()->members, [&](const Member& member) { return member.key == key; });
  return taken;
}

// Escapes as ECMAScript's JSON.stringify does.
void append_json_string(std::string& text, std::string_view string) {
  text += '"';
  for (const char letter : string) {
    switch (letter) {
      case '"': text += "\\\""; break;
      case '\\': text += "\\\\"; break;
      case '\b': text += "\\b"; break;
      case '\f': text += "\\f"; break;
      case '\n': text += "\\n"; break;
      case '\r': text += "\\r"; break;
      case '\t': text += "\\t"; break;
      default:
        if (static_cast<unsigned char>(letter) < 0x20) {
          text += formatted("\\u{:04x}", static_cast<int>(letter));
        } else {
          text += letter;
        }
    }
  }
  text += '"';
}

void append_json(std::string& text, const Json& value) {
  if (const double* real = value.if_double()) {
    append_number(text, *real);
  } else if (const std::uint64_t* natural = value.if_unsigned()) {
    append_number(text, *natural);
  } else if (const std::int64_t* integer = value.if_signed()) {
    append_number(text, *integer);
  } else if (const std::string* string = value.if_string()) {
    append_json_string(text, *string);
  } else if (const Json::Array* array = value.if_array()) {
    text += '[';
    for (const Json& element : *array) {
      if (&element != array->data()) text += ',';
      append_json(text, element);
    }
    text += ']';
  } else if (const Json::Object* object = value.if_object()) {
    text += '{';
    for (const Json::Member& member : object->members) {
      if (&member != object->members.data()) text += ',';
      append_json_string(text, member.key);
      text += ':';
      append_json(text, member.value);
    }
    text += '}';
  } else if (const bool* flag = value.if_bool()) {
    text += *flag ? "true" : "false";
  } else {
    text += "null";
  }
}

std::string to_text(const Json& value) {
  std::string text;
  append_json(text, value);
  return text;
}

}  // namespace reprise
