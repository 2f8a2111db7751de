#include <reprise/json/sink.hpp>

#include <reprise/base/number_text.hpp>

#include <algorithm>

namespace reprise {

JsonKey::JsonKey(std::string_view text) : name(text), hash(hash_bytes(text)) {
  const std::string spelt = '"' + std::string(text) + "\":";
  if (spelt.size() <= spelling.size()) spelling_size = spelt.copy(spelling.data(), spelt.size());
  std::fill_n(mask.begin(), spelling_size, '\xff');
}

void JsonSink::single(float value) { scalar(shortest_double(value)); }

void send_json(const Json& value, JsonSink& sink) {
  if (const Json::Array* array = value.if_array()) {
    sink.open_list(array->size());
    for (const Json& element : *array) send_json(element, sink);
    sink.close_list();
  } else if (const Json::Object* object = value.if_object()) {
    sink.open_object();
    for (const auto& [key, member] : *object) {
      sink.key(key);
      send_json(member, sink);
    }
    sink.close_object();
  } else if (const std::string* text = value.if_string()) {
    sink.string(*text);
  } else {
    sink.scalar(value);
  }
}

}  // namespace reprise
