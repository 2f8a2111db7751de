#include <reprise/state/type.hpp>

#include <algorithm>
#include <vector>

namespace reprise {
namespace {

std::size_t plain_bytes_of(std::size_t size, const Type::Shape& shape) {
  if (std::holds_alternative<shape::Integer>(shape) || std::holds_alternative<shape::Real>(shape) ||
      std::holds_alternative<shape::Boolean>(shape)) {
    return size;
  }
  const auto* record = std::get_if<shape::Record>(&shape);
  if (record == nullptr || record->holds_references) return 0;
  std::size_t sum = 0;
  for (const shape::Field& field : record->fields) {
    if (field.type == nullptr || field.type->plain_bytes == 0) return 0;
    sum += field.type->plain_bytes;
  }
  return sum;
}

}  // namespace

const void* shape::Field::find_and_learn(const void* object) const {
  const void* member = find(object);
  if (has_fixed_offset) {
    offset.store(static_cast<const std::byte*>(member) - static_cast<const std::byte*>(object),
                 std::memory_order_relaxed);
  }
  return member;
}

Type::Type(std::size_t object_size, Shape object_shape)
    : size(object_size), shape(object_shape), plain_bytes(plain_bytes_of(size, shape)) {}

bool can_be_null(const Type& type) {
  if (const auto* adapted = std::get_if<shape::Adapted>(&type.shape)) {
    return can_be_null(adapted->stored());
  }
  return std::holds_alternative<shape::Optional>(type.shape);
}

namespace detail {

std::string name_in_signature(std::string_view signature) {
  // gcc and clang end with "T = ns::Name]", and MSVC with "<struct ns::Name>(void)".
  const std::string_view type = signature.substr(0, signature.find_last_of("]>"));
  if (type.ends_with('>') || type.ends_with(' ')) return {};  // Compilers spell templates apart.
  return std::string(type.substr(type.find_last_of(": <") + 1));
}

void make_names_unique(std::span<shape::Alternative> alternatives) {
  std::vector<std::string> names;
  for (const shape::Alternative& alternative : alternatives) names.push_back(alternative.name);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty() || std::count(names.begin(), names.end(), names[i]) > 1) {
      alternatives[i].name = std::to_string(i);
    }
  }
}

}  // namespace detail
}  // namespace reprise
