// Values as JSON that from_json reads back to the bit. docs/formats.md has the mapping.
#pragma once

#include <reprise/json/json.hpp>
#include <reprise/json/reader.hpp>
#include <reprise/json/sink.hpp>
#include <reprise/state/describe.hpp>
#include <reprise/state/visitor.hpp>

#include <filesystem>

namespace reprise {

/// Gives the value to a sink, with no tree in between.
void send_json(const void* object, const Type& type, JsonSink& sink);

Json to_json(const void* object, const Type& type);

/// Any known type as a tree.
template <class T>
Json to_json(const T& value) {
  return to_json(std::addressof(value), type_of<T>());
}

/// A state as its hash sees it, for a report or a comparison. With `columns`, it has only the
/// fields that are, hold or lie inside one of those. Throws DiskError.
JsonText state_text(StateView state, const FieldPaths* columns = nullptr);

/// The text of the one value that `send` gives its sink. `folder` is as for spool, and a digest,
/// if given, is told of the value. Throws DiskError.
JsonText text_of(FunctionRef<void(JsonSink&)> send, const std::filesystem::path& folder = {},
                 JsonDigest* digest = nullptr);

}  // namespace reprise
