#include <reprise/debug/debug_types.hpp>

#include <boost/core/demangle.hpp>

#include <set>

namespace reprise {

bool is_header(const std::filesystem::path& file) {
  const std::set<std::string> of_sources{".c", ".cc", ".cpp", ".cxx", ".c++", ".C", ".m", ".mm"};
  return !file.empty() && !of_sources.contains(file.extension().string());
}

std::string demangled(std::string_view symbol) {
  // A short name of C, such as `f`, would be taken for a type.
  const std::string name(symbol);
  return name.starts_with("_Z") ? boost::core::demangle(name.c_str()) : name;
}

}  // namespace reprise
