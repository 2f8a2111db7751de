#include <reprise/json/json.hpp>

#include <algorithm>
#include <new>

namespace reprise {

static_assert(sizeof(Json) == 16);

Json::Object* Json::Object::make(SharedKeys keys) {
  void* room = ::operator new(sizeof(Object) + keys->names.size() * sizeof(Json));
  auto* object = new (room) Object(std::move(keys));
  std::uninitialized_default_construct_n(object->values().data(), object->size());
  return object;
}

Json::Keys& Json::Object::own_keys() {
  if (keys_.use_count() > 1) keys_ = std::make_shared<Keys>(*keys_);
  return *keys_;
}

void Json::Object::set_file(std::string file) { own_keys().file = std::move(file); }

Json::Json(std::string value)
    : held_{.string = new std::string(std::move(value))}, kind_(Kind::string) {}

Json::Json(Array value) : held_{.array = new Array(std::move(value))}, kind_(Kind::array) {}

Json Json::object() {
  static const SharedKeys none = std::make_shared<Keys>();
  return object_with(none);
}

Json Json::object(Members members) {
  SharedKeys keys = std::make_shared<Keys>();
  keys->names.reserve(members.size());
  for (auto& member : members) keys->names.push_back(std::move(member.first));
  Json made = object_with(std::move(keys));
  Json* next = made.held_.object->values().data();
  for (auto& member : members) *next++ = std::move(member.second);
  return made;
}

Json Json::object_with(SharedKeys keys) {
  Json made;
  made.held_.object = Object::make(std::move(keys));
  made.kind_ = Kind::object;
  return made;
}

Json::Json(const Json& other) : Json() {
  if (const std::string* string = other.if_string()) {
    *this = *string;
  } else if (const Array* array = other.if_array()) {
    *this = *array;
  } else if (const Object* object = other.if_object()) {
    *this = object_with(object->keys_);
    std::copy_n(object->values().data(), object->size(), held_.object->values().data());
  } else {
    held_ = other.held_;
    kind_ = other.kind_;
  }
  line_ = other.line_;
}

void Json::release() noexcept {
  if (kind_ == Kind::string) {
    delete held_.string;
  } else if (kind_ == Kind::array) {
    delete held_.array;
  } else {
    std::destroy_n(held_.object->values().data(), held_.object->size());
    held_.object->~Object();
    ::operator delete(held_.object);
  }
}

const Json* Json::find(std::string_view key) const {
  if (const Object* object = if_object()) {
    for (const auto& member : *object) {
      if (member.key == key) return &member.value;
    }
  }
  return nullptr;
}

Json* Json::find(std::string_view key) { return const_cast<Json*>(std::as_const(*this).find(key)); }

Json& Json::set(std::string_view key, Json value) {
  if (Json* existing = find(key)) return *existing = std::move(value);
  std::string name(key);  // It may lie in the value that this is about to stop being.
  if (if_object() == nullptr) *this = object();
  Object& old = *held_.object;
  const std::span<Json> values = old.values();
  old.own_keys().names.push_back(std::move(name));
  Object* grown = nullptr;
  try {
    grown = Object::make(old.keys_);
  } catch (...) {
    old.keys_->names.pop_back();
    throw;
  }
  std::move(values.begin(), values.end(), grown->values().begin());
  old.~Object();  // Its values are all null now.
  ::operator delete(std::exchange(held_.object, grown));
  return grown->values().back() = std::move(value);
}

Json Json::take(std::string_view key) {
  Json* existing = find(key);
  if (existing == nullptr) return {};
  std::vector<std::string>& names = held_.object->own_keys().names;
  const std::span<Json> values = held_.object->values();
  Json taken = std::move(*existing);
  std::move(existing + 1, values.data() + values.size(), existing);
  names.erase(names.begin() + (existing - values.data()));
  return taken;
}

}  // namespace reprise
