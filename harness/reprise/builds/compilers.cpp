#include <reprise/builds/compilers.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>

#include <array>

namespace reprise {
namespace {

namespace fs = std::filesystem;

struct CompilerFamily {
  std::string_view cxx_name;
  std::string_view c_name;
  std::string_view id_ending;  ///< Of CMake's id; empty where the name promises none.
  std::string_view banner{};   ///< How Boost.Config names it.
};

// "clang++" holds "g++", so it comes first.
constexpr std::array compiler_families{
    CompilerFamily{"clang++", "clang", "Clang", "Clang version"},
    CompilerFamily{"g++", "gcc", "GNU", "GNU C++ version"},
    CompilerFamily{"em++", "emcc", ""},
    CompilerFamily{"icpx", "icx", ""},
    CompilerFamily{"c++", "cc", ""},
};

const CompilerFamily* family_named(const fs::path& compiler) {
  const std::string name = compiler.filename().string();
  for (const CompilerFamily& family : compiler_families) {
    if (name.find(family.cxx_name) != std::string::npos) return &family;
    if (!family.id_ending.empty() && name.find(family.c_name) != std::string::npos) return &family;
  }
  return nullptr;
}

std::string shown_compiler(const Compiler& compiler) {
  if (compiler.id.empty()) return compiler.path.string();
  return formatted("{} ({} {})", compiler.path.string(), compiler.id, compiler.version);
}

void expect_compiler(std::string_view language, const std::string& named, const Compiler& chosen) {
  if (std::error_code error;
      !named.empty() && !fs::equivalent(find_program(named), chosen.path, error)) {
    throw Error(
        formatted("it names {}, but its {} was compiled by {}: the project or a toolchain "
                  "file sets the compiler",
                  named, language, shown_compiler(chosen)));
  }
  if (chosen.id.empty()) return;
  const CompilerFamily* family = family_named(chosen.path);
  const std::string name = chosen.path.filename().string();
  const std::string major = name.substr(name.rfind('-') + 1);
  const bool names_a_version = name.find('-') != name.npos && !major.empty() &&
                               major.find_first_not_of("0123456789") == major.npos;
  if (family != nullptr && (!chosen.id.ends_with(family->id_ending) ||
                            (names_a_version && !chosen.version.starts_with(major + '.')))) {
    throw Error(formatted("its {} compiler is not what it is called: {}", language,
                          shown_compiler(chosen)));
  }
}

std::string c_twin_of(const fs::path& cxx_compiler) {
  const CompilerFamily* family = family_named(cxx_compiler);
  if (family == nullptr) return {};
  fs::path twin = cxx_compiler;
  std::string name = twin.filename().string();
  if (const std::size_t at = name.find(family->cxx_name); at != std::string::npos) {
    twin.replace_filename(name.replace(at, family->cxx_name.size(), family->c_name));
  }
  try {
    find_program(twin.string());
    return twin.string();
  } catch (const Error&) {
    return {};  // A project with no C needs none, and expect_named_compilers sees to the others.
  }
}

bool are_twins(const Compiler& c, const Compiler& cxx) {
  if (!c.id.empty()) return c.id == cxx.id && c.version == cxx.version;
  const std::string twin = c_twin_of(cxx.path);
  std::error_code error;
  return !twin.empty() && fs::equivalent(twin, c.path, error);
}

}  // namespace

std::string c_compiler_of(const Build& build) {
  return build.c_compiler.empty() ? c_twin_of(build.compiler) : build.c_compiler;
}

void expect_named_compilers(const Build& build, const Compilers& chosen) {
  const Compiler& cxx = chosen.at("CXX");
  expect_compiler("C++", build.compiler, cxx);
  const auto c = chosen.find("C");
  if (c == chosen.end()) return;
  expect_compiler("C", build.c_compiler, c->second);
  // A preset is how the game ships, whatever it mixes. The report says so.
  if (!build.preset.empty() || !build.c_compiler.empty()) return;
  if (are_twins(c->second, cxx)) return;
  throw Error(formatted("its C++ was compiled by {}, but its C by {}; name one with \"c_compiler\"",
                        shown_compiler(cxx), shown_compiler(c->second)));
}

void expect_compiled_by(const Compiler& chosen, std::string_view version_text) {
  for (const CompilerFamily& family : compiler_families) {
    if (family.banner.empty() || version_text.find(family.banner) == version_text.npos) continue;
    // Other makers' compilers pass for one of these two.
    if (chosen.id.ends_with(family.id_ending) || (chosen.id != "GNU" && chosen.id != "Clang"))
      continue;
    throw Error(formatted("CMake chose {}, but the program says that it is {}",
                          shown_compiler(chosen),
                          version_text.substr(0, version_text.find_first_of("\r\n"))));
  }
}

}  // namespace reprise
