// The loader: the inverse of to_json.
#pragma once

#include <reprise/json/reader.hpp>
#include <reprise/json/view.hpp>
#include <reprise/state/describe.hpp>

namespace reprise {

/// What a member that the JSON leaves out means. An optional one is always allowed to be missing.
enum class Missing { is_an_error, keeps_its_default };

void read_json(JsonView json, void* object, const Type& type, Missing missing);

/// Reads all of a text, with no tree in between. A digest, if one is given, is told of the text.
/// `before_adapter` is called each time that an Adapter is about to be given a value.
void read_json_text(const JsonText& text, void* object, const Type& type, JsonDigest* digest,
                    FunctionRef<void()> before_adapter);

/// Reads into `value`. Throws Error, with file, line and path, for a wrong kind, a number out of
/// range, or an unknown or missing key.
template <class T>
void read_json(JsonView json, T& value, Missing missing = Missing::is_an_error) {
  read_json(json, std::addressof(value), type_of<T>(), missing);
}

template <class T>
T from_json(JsonView json, Missing missing = Missing::is_an_error) {
  T value{};
  read_json(json, value, missing);
  return value;
}

}  // namespace reprise
