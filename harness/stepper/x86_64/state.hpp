#pragma once

#include "stepper/machine.hpp"
#include "stepper/x86_64/instruction.hpp"

namespace reprise::stepper {

struct OpenCall {
  std::uint64_t stack;  ///< Where its return address lies.
  Position caller;
};

struct Machine {
  Registers registers;
  std::array<std::array<Shadow, 8>, 16> general_shadows;
  std::array<std::array<Shadow, widest_operand>, 16> vector_shadows;
  /// What the flags are about: two values that were compared, or one result.
  std::array<Slice, 2> compared;
  std::uint32_t comparing_site;
  Position position;
  std::uint64_t thread_base;   ///< Of thread-local variables.
  std::uint64_t first_stack;   ///< The stack pointer when the stepping began.
  std::uint64_t lowest_local;  ///< No part of the stack below this has a shadow.
  std::size_t depth;
  std::array<OpenCall, 4096> calls;
  Instruction* system_call;  ///< The one that is about to be made.
};

/// Runs an instruction that has a copy, and adds its nodes. Gives the address that it touched.
std::uint64_t run_and_record(Machine& machine, Instruction& instruction);

std::uint64_t address_in(const Machine& machine, const Address& address);
/// Adds a decision on the flags, and says whether the condition holds.
bool decide(Machine& machine, unsigned condition, std::uint64_t flags);

}  // namespace reprise::stepper
