#include <reprise/state/to_json.hpp>

#include <reprise/base/spool.hpp>
#include <reprise/json/builder.hpp>
#include <reprise/json/writer.hpp>
#include <reprise/state/json_form.hpp>

namespace reprise {

void send_json(const void* object, const Type& type, JsonSink& sink) {
  detail::JsonForm form(sink, detail::ListForm::with_names);
  detail::Walk(form, nullptr).value(nullptr, type, object);
}

Json to_json(const void* object, const Type& type) {
  JsonBuilder builder;
  send_json(object, type, builder);
  return builder.take();
}

JsonText state_text(StateView state, const FieldPaths* columns) {
  return text_of([&](JsonSink& out) {
    detail::PathTree paths(columns);
    detail::VisitedJson json(out, columns != nullptr ? &paths : nullptr);
    detail::visit_state(state, paths, json);
    json.finish();
  });
}

JsonText text_of(FunctionRef<void(JsonSink&)> send, const std::filesystem::path& folder,
                 JsonDigest* digest) {
  const auto write = [&](ByteSink sink) {
    JsonWriter writer(sink, digest);
    send(writer);
    writer.flush();
  };
  return {spool(write, folder), "the state"};
}

}  // namespace reprise
