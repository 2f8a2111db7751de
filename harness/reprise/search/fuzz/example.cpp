#include <reprise/search/fuzz/example.hpp>

#include <cstddef>
#include <vector>

namespace reprise::fuzz {
namespace {

struct ExampleMaker {
  Rng& rng;
  int depth;

  // A type may contain itself.
  bool may_nest() const { return depth < 8; }
  Json make(const Type& type) const {
    return depth > 32 ? Json{} : std::visit(ExampleMaker{rng, depth + 1}, type.shape);
  }

  Json operator()(shape::Boolean) const { return rng.chance(0.5); }
  Json operator()(shape::Real) const { return 0.5 * rng.below(5); }
  Json operator()(const shape::Text&) const { return "00"; }  // Also good as Bytes.
  Json operator()(shape::Raw) const { return {}; }
  Json operator()(const shape::Adapted& adapted) const { return make(adapted.stored()); }

  Json operator()(const shape::Integer& integer) const {
    if (integer.names.empty()) return rng.below(3U);
    return integer.names[rng.below(integer.names.size())].name;
  }

  Json operator()(const shape::Record& record) const {
    Json made = Json::object();
    for (const shape::Field& field : record.fields) {
      if (field.type != nullptr) made.set(field.key.name, make(*field.type));
    }
    return made;
  }

  Json operator()(const shape::Sequence& sequence) const {
    std::size_t count = may_nest() ? 1 : 0;
    if (sequence.has_fixed_size) {
      const std::max_align_t unread{};  // A fixed size is the type's, whatever the object.
      count = sequence.size(&unread);
    }
    Json::Array made(count);
    for (Json& element : made) element = make(sequence.element());
    return made;
  }

  Json operator()(const shape::Map& map) const {
    if (!may_nest()) return Json::Array{};
    Json entry;
    entry.set("key", make(map.key()));
    entry.set("value", make(map.value()));
    return Json::Array{entry};
  }

  Json operator()(const shape::Optional& optional) const {
    if (!may_nest()) return {};
    const Json value = make(optional.value());
    return can_be_null(optional.value()) ? Json(Json::Array{value}) : value;
  }

  Json operator()(const shape::Variant& variant) const {
    const shape::Alternative& held = variant.alternatives[rng.below(variant.alternatives.size())];
    Json made;
    made.set(held.name, make(held.type()));
    return made;
  }
};

}  // namespace

Json example_of(const Type& type, Rng& rng) { return ExampleMaker{rng, 0}.make(type); }

}  // namespace reprise::fuzz
