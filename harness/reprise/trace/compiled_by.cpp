#include <reprise/trace/compiled_by.hpp>

#include <reprise/base/format.hpp>

#include <boost/predef/architecture.h>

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

}  // namespace

std::string describe_build(CompiledBy compiled_by) {
  std::string_view compiler = compiled_by.compiler;
  compiler = compiler.substr(0, compiler.find_last_not_of(' ') + 1);
  return formatted("{}, {}, {} {}{}", compiler, BOOST_STDLIB, BOOST_PLATFORM, architecture(),
                   compiled_by.arithmetic);
}

}  // namespace reprise
