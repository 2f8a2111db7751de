#include <reprise/state/path_tree.hpp>

#include <reprise/base/real_bits.hpp>

namespace reprise::detail {
namespace {

template <class Real>
void mark_as_real(VisitCall& call) {
  call.hashed_size = call.real_size = sizeof(Real);
  call.magnitude_bits = RealBits<Real>::sign - 1;
  call.infinity = RealBits<Real>::infinity;
}

}  // namespace

PathTree::PathTree(const FieldPaths* selection) : selection_(selection) {
  root().is_selected_whole = selection == nullptr || selection->contains({});
  VisitCall& start = start_of_visit();
  start.inside = &root();
  start.next = start.next_before = &start;
}

PathNode& PathTree::add_node(PathNode& parent, FieldPath path) {
  PathNode& node = nodes_.emplace_back();
  node.parent = &parent;
  node.index = nodes_.size() - 1;
  node.path_hash = hash_bytes(path.text());
  node.is_selected_whole = parent.is_selected_whole || selection_->contains(path);
  node.is_left_out = !node.is_selected_whole && !has_field(*selection_, path);
  node.path = std::move(path);
  return node;
}

PathNode& PathTree::child(PathNode& parent, std::string_view name) {
  // Stored hashes take a field of this name for the elements of its parent.
  if (name == "[]") return elements_of(parent);
  // Fields mostly come in the same order each time.
  PathNode* const before = parent.last_child;
  PathNode* node = before != nullptr ? before->next_sibling : nullptr;
  if (node == nullptr || node->name != name) {
    const auto found = children_.find({&parent, name});
    node = found != children_.end() ? found->second : &add_node(parent, parent.path.member(name));
    if (found == children_.end()) children_.emplace(ChildKey{&parent, node->name = name}, node);
    if (before != nullptr) before->next_sibling = node;
  }
  return *(parent.last_child = node);
}

PathNode& PathTree::add_elements(PathNode& list) {
  list.elements = &add_node(list, list.path.elements());
  list.elements->name = "[]";
  return *list.elements;
}

PathNode& PathTree::presence_of(PathNode& node) {
  if (node.column.presence == nullptr) node.column.presence = &add_node(node, node.path.presence());
  return *node.column.presence;
}

void PathTree::look_up_members(PathNode& node, const shape::Record& record) {
  node.record = nullptr;  // In case there is no memory for the rest.
  node.members.clear();
  for (const shape::Field& field : record.fields) {
    node.members.push_back(field.type != nullptr ? &child(node, field.key.name) : nullptr);
  }
  if (!record.key.empty()) child(node, record.key).is_key = true;
  node.record = record.fields.data();
}

VisitCall& PathTree::call_at(PathNode& node, VisitCall::Kind kind, TypeRef type) {
  using Kind = VisitCall::Kind;
  for (VisitCall* call = node.calls; call != nullptr; call = call->other_at_node) {
    if (call->kind == kind && call->type == type) return *call;
  }
  VisitCall made{.type = type, .name = node.name, .kind = kind, .node = &node};
  const bool steps_inside = kind == Kind::group || kind == Kind::list || kind == Kind::element;
  made.inside = steps_inside ? &node : node.parent;
  if (kind == Kind::group) made.end = &call_at(node, Kind::end_of_group);
  if (kind == Kind::list) {
    made.end = &call_at(node, Kind::end_of_list);
    made.element = &call_at(elements_of(node), Kind::element);
  }
  if (type != nullptr && std::holds_alternative<shape::Real>(type().shape)) {
    type().size == sizeof(float) ? mark_as_real<float>(made) : mark_as_real<double>(made);
  }
  made.next = made.next_before = &start_of_visit();  // A guess that matches no call.
  made.other_at_node = node.calls;
  return *(node.calls = &calls_.emplace_back(made));
}

}  // namespace reprise::detail
