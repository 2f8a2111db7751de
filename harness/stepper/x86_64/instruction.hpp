// An x86-64 instruction, decoded once: what it reads and writes, and a copy of it that can be run.
#pragma once

#include "stepper/graph.hpp"

namespace reprise::stepper {

enum Register : std::uint8_t {
  rax,
  rcx,
  rdx,
  rbx,
  rsp,
  rbp,
  rsi,
  rdi,
  r8,
  r9,
  r10,
  r11,
  none = 16
};

struct Registers {
  std::array<std::uint64_t, 16> general;
  std::uint64_t flags;
  std::uint64_t next;       ///< The address of the next instruction.
  std::uint64_t own_stack;  ///< The stepper's stack pointer, while a copy runs.
  std::array<std::array<std::uint8_t, widest_operand>, 16> vectors;
};

struct Operand {
  enum class Place : std::uint8_t { general, vector, memory, immediate };

  Place place;
  std::uint8_t number;  ///< Of a register.
  std::uint8_t offset;  ///< One for ah, bh, ch and dh.
  std::uint8_t size;
  std::uint8_t lane;  ///< The size of one element.
  bool is_read;
  bool is_written;
};

struct Address {
  Register base = none;
  Register index = none;
  std::uint8_t scale = 0;
  bool is_thread_local = false;
  std::uint64_t displacement = 0;
};

/// What an instruction means for the graph.
enum class Effect : std::uint8_t {
  nothing,
  opaque,  ///< Its results are not followed, as with x87.
  compute,
  compare,
  zero,  ///< Such as `xor eax, eax`, which does not depend on its operands.
  copy,
  shuffle,
  exchange,
  address,
  choose,
  set_if,
  copy_string,
  fill_string,
  push,
  pop,
  leave,
  jump,
  jump_if,
  call,
  return_from,
  clear_upper_halves,
  pause,
  system_call,
  unsupported,
};

struct Instruction {
  std::uint64_t address;
  std::uint64_t end;
  std::uint32_t site;
  Effect effect;
  std::uint8_t condition;  ///< The low four bits of a conditional opcode.
  bool is_scalar;          ///< It computes only the first lane.
  bool reads_carry;
  bool writes_flags;
  bool has_memory;
  std::uint8_t operand_count;
  std::array<Operand, 5> operands;
  Address memory;
  std::uint64_t immediate;  ///< Or the target of a jump.
  Slice constant;           ///< The node of its immediate, once it has one.
  void (*run)(Registers&);
};

bool prepare_decoder();
Instruction& instruction_at(std::uint64_t address);

}  // namespace reprise::stepper
