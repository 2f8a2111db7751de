#include <reprise/sim/compiled_by.hpp>

#include <reprise/base/format.hpp>

#include <boost/predef/architecture.h>

#include <array>

namespace reprise {
namespace {

std::string_view architecture() {
  if (BOOST_ARCH_X86_64) return "x86-64";
  if (BOOST_ARCH_X86_32) return "x86";
  if (BOOST_ARCH_ARM) return sizeof(void*) == 8 ? "aarch64" : "32-bit ARM";
  if (BOOST_ARCH_SYS390) return "s390x";
  if (BOOST_ARCH_RISCV) return "RISC-V";
  return sizeof(void*) == 8 ? "64-bit" : "32-bit";
}

std::array<std::string_view, 3> makers_and_target(std::string_view build) {
  constexpr std::string_view c_note = ", C compiler ";
  build = build.substr(0, build.find(';'));
  const std::size_t c_place = build.find(c_note);
  const std::string_view c = c_place == build.npos ? build : build.substr(c_place + c_note.size());
  return {build.substr(0, build.find(' ')), c.substr(0, c.find(' ')),
          build.substr(build.rfind(',') + 1)};
}

}  // namespace

std::string describe_build(CompiledBy compiled_by) {
  std::string_view compiler = compiled_by.compiler;
  compiler = compiler.substr(0, compiler.find_last_not_of(' ') + 1);
  return formatted("{}, {}, {} {}{}", compiler, BOOST_STDLIB, BOOST_PLATFORM, architecture(),
                   compiled_by.arithmetic);
}

bool have_one_argument_order(std::string_view build_a, std::string_view build_b) {
  return makers_and_target(build_a) == makers_and_target(build_b);
}

}  // namespace reprise
