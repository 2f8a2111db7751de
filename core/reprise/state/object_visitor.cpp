#include <reprise/state/object_visitor.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/state/hash.hpp>
#include <reprise/state/identities.hpp>

namespace reprise {

void ObjectVisitor::visit(Visitor& visitor, Show show) {
  detail::Identities identities;
  ObjectVisitor(&visitor, show, identities).run();
}

Hash ObjectVisitor::hash(Show show) {
  return Hasher().hash([&](Visitor& visitor) { visit(visitor, show); });
}

void ObjectVisitor::run() {
  show_(*this);
  if (!open_.empty()) throw Error("visit began a list or a group, and did not end it");
}

void ObjectVisitor::expect_an_element() const {
  if (!open_.empty() && open_.back().is_list && open_.back().elements == 0)
    throw Error("visit gave a field in a list, before it began an element");
}

ObjectVisitor::Level& ObjectVisitor::open(std::string_view name) {
  constexpr std::size_t deepest = 48;
  expect_an_element();
  if (open_.size() == deepest)
    throw Error(
        formatted("visit goes more than {} deep, at {}; show a chain as a list", deepest, name));
  Level& level = open_.emplace_back(Level{.outer_place = place_});
  if (is_locating()) place_ = identities_.add_member(place_, name);
  return level;
}

void ObjectVisitor::begin_group(std::string_view name) {
  Level& level = open(name);
  if (is_locating() || name.empty()) return;
  level.call = visitor_->find(Visitor::Kind::group, name, nullptr);
  visitor_->add(level.call);
}

void ObjectVisitor::begin_list(std::string_view name, std::string_view key) {
  if (name.empty()) name = "items";  // A visit has no list directly inside another.
  Level& level = open(name);
  level.is_list = true;
  level.list_place = place_;
  level.key = key;
  if (is_locating()) return;
  level.call = visitor_->find(Visitor::Kind::list, name, nullptr);
  if (!key.empty()) visitor_->name_key(*level.call, key);
  visitor_->add(level.call);
}

void ObjectVisitor::next_element() {
  if (open_.empty() || !open_.back().is_list) throw Error("visit began an element outside a list");
  Level& list = open_.back();
  if (is_locating()) {
    place_ = identities_.add_element(list.list_place, list.elements);
  } else {
    visitor_->add(list.call->element);
  }
  ++list.elements;
}

void ObjectVisitor::end() {
  if (open_.empty()) throw Error("visit ended a list or a group that it had not begun");
  if (open_.back().call != nullptr) visitor_->add(open_.back().call->end);
  place_ = open_.back().outer_place;
  open_.pop_back();
}

void ObjectVisitor::note_value(std::string_view name, std::int64_t given) {
  // Groups with no name leave the place as it is.
  for (std::size_t depth = open_.size(); depth-- > 0;) {
    const Level& level = open_[depth];
    if (level.is_list && !name.empty() && level.key == name)
      identities_.name_element(place_, formatted("{} {}", name, given));
    if (level.is_list || level.outer_place != place_) return;
  }
}

void ObjectVisitor::locate(std::string_view name, const void* first, std::size_t size,
                           std::optional<std::size_t> count) {
  if (is_locating()) identities_.locate(identities_.add_member(place_, name), first, size, count);
}

std::optional<std::string> ObjectVisitor::place_of(const void* address, std::size_t size) {
  if (address == nullptr || is_locating()) return "null";
  if (!std::exchange(has_located_, true)) {
    ObjectVisitor(nullptr, show_, identities_).run();
    identities_.sort();
  }
  return identities_.place_of(address, size);
}

void ObjectVisitor::pointer(std::string_view name, const void* address, std::size_t size) {
  if (is_locating()) return;
  const std::optional<std::string> place = place_of(address, size);
  value(name,
        place ? *place
              : formatted("(elsewhere {})",
                          elsewhere_.try_emplace(address, elsewhere_.size() + 1).first->second));
}

}  // namespace reprise
