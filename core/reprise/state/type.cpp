#include <reprise/state/type.hpp>

#include <algorithm>
#include <vector>

namespace reprise {

bool can_be_null(const Type& type) {
  if (const auto* adapted = std::get_if<shape::Adapted>(&type.shape)) {
    return can_be_null(adapted->stored());
  }
  return std::holds_alternative<shape::Optional>(type.shape);
}

bool is_scalar(const Type& type) {
  return std::holds_alternative<shape::Integer>(type.shape) ||
         std::holds_alternative<shape::Real>(type.shape) ||
         std::holds_alternative<shape::Boolean>(type.shape);
}

std::size_t plain_bytes(const Type& type) {
  if (is_scalar(type)) return type.size;
  const auto* record = std::get_if<shape::Record>(&type.shape);
  if (record == nullptr || record->holds_references) return 0;
  std::size_t sum = 0;
  for (const shape::Field& field : record->fields) {
    const std::size_t bytes = field.type != nullptr ? plain_bytes(field.type()) : 0;
    if (bytes == 0) return 0;
    sum += bytes;
  }
  return sum;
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
