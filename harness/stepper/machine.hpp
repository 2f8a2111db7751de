// All that the stepper needs of a processor. x86_64/ is the one implementation.
//
// A thread is stepped from inside a signal handler. Its registers are kept in memory, and the real
// processor runs a copy of each instruction on them, so every result is the program's own. That is
// some fifty times faster than a trap after each instruction, and needs no privilege.
#pragma once

#include "stepper/graph.hpp"

#include <ucontext.h>

namespace reprise::stepper {

/// One thread's registers, with their shadows and its open calls.
struct Machine;

bool prepare_machines();
Machine* make_machine();

/// Takes over from an interrupted thread, and gives it back.
void take_registers(Machine& machine, const ucontext_t& context);
void give_registers(Machine& machine, ucontext_t& context);

Position& position_of(Machine& machine);
std::uint64_t next_address(const Machine& machine);

enum class Stepped { ran, waits, system_call, unsupported };

/// Runs and records one instruction, unless it is one of the last two kinds. `touched` gets the
/// address that it read or wrote.
Stepped step(Machine& machine, std::uint64_t& touched);
/// This may block, so it uses nothing that threads share.
void make_system_call(Machine& machine);

/// At a function's first instruction: an integer argument, and a way to leave without running it.
std::uint64_t argument(const Machine& machine, unsigned index);
void return_from_call(Machine& machine, std::uint64_t result);

}  // namespace reprise::stepper
