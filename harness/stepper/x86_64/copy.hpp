// Makes a function that runs one instruction on registers that are kept in memory.
#pragma once

#include "stepper/x86_64/instruction.hpp"

#include <Zydis/Zydis.h>

namespace reprise::stepper {

struct Decoded {
  ZydisDecodedInstruction code;
  std::array<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> operands;
  std::uint64_t address;
};

/// `none` for a register that is not a general one, or part of one.
Register general_register(ZydisRegister name);
bool is_vector_register(ZydisRegister name);

bool prepare_copies();
/// Null if there is no room.
auto make_copy(const Decoded& decoded) -> void (*)(Registers&);

}  // namespace reprise::stepper
