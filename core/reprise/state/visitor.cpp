#include <reprise/state/visitor.hpp>

#include <reprise/state/path_tree.hpp>

namespace reprise {

void detail::visit_state(StateView state, PathTree& paths, StateSink& sink) {
  Visitor visitor(paths, sink);
  state(visitor);
  visitor.flush();
}

Visitor::Visitor(detail::PathTree& paths, detail::StateSink& sink)
    : paths_(paths), sink_(sink), last_(&paths.start_of_visit()) {}

detail::VisitCall* Visitor::look_up(Kind kind, std::string_view name, TypeRef type) {
  // A field that only some elements have makes two calls take turns.
  detail::VisitCall* call = last_->next_before;
  if (call->kind != kind || call->type != type || call->name != name) {
    call = &paths_.call_at(paths_.child(*last_->inside, name), kind, type);
  }
  last_->next_before = std::exchange(last_->next, call);
  return call;
}

void Visitor::name_key(const detail::VisitCall& list, std::string_view key) {
  paths_.child(*list.element->node, key).is_key = true;
}

void Visitor::add_value(const void* object, const Type& type) {
  flush();
  sink_.take_value(*last_->inside, object, type);
}

void Visitor::flush() {
  const detail::MadeCall* end = std::exchange(end_, batch_.data());
  if (end != batch_.data()) sink_.take_calls({batch_.data(), end});
}

}  // namespace reprise
