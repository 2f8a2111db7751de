// A thread's registers and its flow of control. Jumps and calls are carried out here, since a copy
// of one would not come back.
#include "stepper/x86_64/state.hpp"

#include <sys/syscall.h>

#include <algorithm>

namespace reprise::stepper {
namespace {

constexpr std::array<int, 16> places_in_context{
    REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
    REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};

// The layout of the vector state that the kernel saves for a signal.
constexpr std::size_t saved_parts_offset = 512;
constexpr std::size_t upper_halves_offset = 576;
constexpr std::uint8_t low_parts = 3;
constexpr std::uint8_t upper_halves = 4;
constexpr std::size_t half = widest_operand / 2;

bool has_upper_halves() { return __builtin_cpu_supports("avx") != 0; }

std::uint64_t target_of(const Machine& machine, const Instruction& instruction) {
  const Operand& operand = instruction.operands[0];
  if (operand.place == Operand::Place::immediate) return instruction.immediate;
  if (operand.place == Operand::Place::general) return machine.registers.general[operand.number];
  return *memory_at<std::uint64_t>(address_in(machine, instruction.memory));
}

// A call into another library goes through a slot, directly or by a first jump.
void note_import(const Machine& machine, const Instruction& instruction) {
  Frame& frame = frame_at(machine.position.frame);
  if (instruction.has_memory && instruction.memory.base == none &&
      instruction.memory.index == none && frame.import_slot == 0) {
    frame.import_slot = instruction.memory.displacement;
  }
}

void call(Machine& machine, const Instruction& instruction) {
  Registers& registers = machine.registers;
  registers.next = target_of(machine, instruction);
  registers.general[rsp] -= 8;
  *memory_at<std::uint64_t>(registers.general[rsp]) = instruction.end;
  machine.calls[machine.depth++] = {registers.general[rsp], machine.position};
  machine.position.frame =
      add_frame({.return_address = instruction.end, .caller = machine.position.frame});
  note_import(machine, instruction);
}

// An exception or a longjmp leaves several at once.
bool close_calls(Machine& machine) {
  const std::size_t before = machine.depth;
  while (machine.depth > 0 &&
         machine.calls[machine.depth - 1].stack < machine.registers.general[rsp]) {
    machine.position = machine.calls[--machine.depth].caller;
  }
  return machine.depth < before;
}

void return_to_caller(Machine& machine) {
  std::uint64_t& stack = machine.registers.general[rsp];
  machine.registers.next = *memory_at<std::uint64_t>(stack);
  stack += 8;
  if (!close_calls(machine)) machine.position.frame = frame_at(machine.position.frame).caller;
  // What the call left on the stack is no value of the next one's.
  constexpr std::uint64_t deepest_stack = 8 << 20;
  if (stack - machine.lowest_local < deepest_stack) forget_memory(machine.lowest_local, stack);
  machine.lowest_local = stack;
}

// These would start another thread of execution inside a copy, or leave the stepper's handler.
bool can_be_copied(std::uint64_t system_call) {
  constexpr std::uint64_t clone3 = 435;
  return system_call != SYS_clone && system_call != clone3 && system_call != SYS_fork &&
         system_call != SYS_vfork && system_call != SYS_rt_sigreturn;
}

}  // namespace

bool prepare_machines() { return prepare_decoder(); }

Machine* make_machine() { return static_cast<Machine*>(allocate(sizeof(Machine))); }

void take_registers(Machine& machine, const ucontext_t& context) {
  Registers& registers = machine.registers;
  const mcontext_t& saved = context.uc_mcontext;
  const auto* state = reinterpret_cast<const std::uint8_t*>(saved.fpregs);
  const bool is_wide = has_upper_halves() && (state[saved_parts_offset] & upper_halves) != 0;
  for (std::size_t i = 0; i < places_in_context.size(); ++i) {
    registers.general[i] = static_cast<std::uint64_t>(saved.gregs[places_in_context[i]]);
    registers.vectors[i] = {};
    std::memcpy(registers.vectors[i].data(), &saved.fpregs->_xmm[i], half);
    if (is_wide)
      std::memcpy(&registers.vectors[i][half], state + upper_halves_offset + half * i, half);
  }
  registers.flags = static_cast<std::uint64_t>(saved.gregs[REG_EFL]);
  registers.next = static_cast<std::uint64_t>(saved.gregs[REG_RIP]);
  // The stepper does no floating-point arithmetic, so the modes and x87 can stay in the processor.
  asm volatile("fxrstor64 %0"
               :
               : "m"(*saved.fpregs)
               : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9",
                 "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15");
  asm("mov %%fs:0, %0" : "=r"(machine.thread_base));
  machine.general_shadows = {};
  machine.vector_shadows = {};
  machine.compared = {};
  machine.depth = 0;
  machine.first_stack = machine.lowest_local = registers.general[rsp];
}

void give_registers(Machine& machine, ucontext_t& context) {
  const Registers& registers = machine.registers;
  mcontext_t& saved = context.uc_mcontext;
  auto* state = reinterpret_cast<std::uint8_t*>(saved.fpregs);
  asm volatile("fxsave64 %0" : "+m"(*saved.fpregs));
  for (std::size_t i = 0; i < places_in_context.size(); ++i) {
    saved.gregs[places_in_context[i]] = static_cast<greg_t>(registers.general[i]);
    std::memcpy(&saved.fpregs->_xmm[i], registers.vectors[i].data(), half);
    if (has_upper_halves())
      std::memcpy(state + upper_halves_offset + half * i, &registers.vectors[i][half], half);
  }
  if (has_upper_halves()) state[saved_parts_offset] |= low_parts | upper_halves;
  saved.gregs[REG_EFL] = static_cast<greg_t>(registers.flags);
  saved.gregs[REG_RIP] = static_cast<greg_t>(registers.next);
}

Position& position_of(Machine& machine) { return machine.position; }

std::uint64_t next_address(const Machine& machine) { return machine.registers.next; }

Stepped step(Machine& machine, std::uint64_t& touched) {
  Registers& registers = machine.registers;
  Instruction& instruction = instruction_at(registers.next);
  machine.position.site = instruction.site;
  switch (instruction.effect) {
    case Effect::unsupported: return Stepped::unsupported;
    case Effect::system_call:
      machine.system_call = &instruction;
      return can_be_copied(registers.general[rax]) ? Stepped::system_call : Stepped::unsupported;
    case Effect::call:
      if (machine.depth == machine.calls.size()) return Stepped::unsupported;
      call(machine, instruction);
      return Stepped::ran;
    case Effect::return_from: return_to_caller(machine); return Stepped::ran;
    case Effect::jump:
      registers.next = target_of(machine, instruction);
      close_calls(machine);
      note_import(machine, instruction);
      return Stepped::ran;
    case Effect::jump_if:
      registers.next = decide(machine, instruction.condition, registers.flags)
                           ? instruction.immediate
                           : instruction.end;
      return Stepped::ran;
    case Effect::clear_upper_halves:
      for (auto& each : registers.vectors) std::fill(each.begin() + half, each.end(), 0);
      break;
    case Effect::nothing:
    case Effect::pause: break;
    default: touched = run_and_record(machine, instruction);
  }
  registers.next = instruction.end;
  return instruction.effect == Effect::pause ? Stepped::waits : Stepped::ran;
}

void make_system_call(Machine& machine) {
  machine.system_call->run(machine.registers);
  machine.registers.next = machine.system_call->end;
  for (const Register each : {rax, rcx, r11}) machine.general_shadows[each] = {};
}

std::uint64_t argument(const Machine& machine, unsigned index) {
  constexpr std::array in_order{rdi, rsi, rdx, rcx};
  return machine.registers.general[in_order[index]];
}

void return_from_call(Machine& machine, std::uint64_t result) {
  machine.registers.general[rax] = result;
  machine.general_shadows[rax] = {};
  return_to_caller(machine);
}

}  // namespace reprise::stepper
