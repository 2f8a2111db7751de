// Turns each instruction that moves or computes data into nodes of the graph.
#include "stepper/x86_64/state.hpp"

#include <algorithm>

namespace reprise::stepper {
namespace {

using Place = Operand::Place;

// As far below the stack pointer as `verify` fills the stack.
constexpr std::uint64_t unused_stack = 260 << 10;
// The frames that were open when the stepping began are taken to lie within this.
constexpr std::uint64_t callers_frames = 16 << 10;

class Recorder {
 public:
  Recorder(Machine& machine, Instruction& instruction)
      : machine_(machine),
        registers_(machine.registers),
        at_(machine.position),
        instruction_(instruction),
        operands_(instruction.operands) {}

  std::uint64_t run() {
    if (instruction_.has_memory) find_access();
    switch (instruction_.effect) {
      case Effect::copy_string:
      case Effect::fill_string: run_string(); break;
      case Effect::push: run_push(); break;
      case Effect::pop: run_pop(operands_[0], registers_.general[rsp]); break;
      case Effect::leave: run_pop(whole(rbp), registers_.general[rbp]); break;
      default:
        read_operands();
        instruction_.run(registers_);
        record();
    }
    return instruction_.effect == Effect::address ? 0 : access_.address;
  }

 private:
  static Operand whole(Register number) { return {Place::general, number, 0, 8, 8}; }

  Slice value_in(Register number) {
    if (number == none || number == rsp) return {};
    Bytes bytes;
    read(whole(number), bytes);
    const Slice slice = slice_of(at_, bytes, 0, 8);
    // So that a value of unknown source gets one node, and not one for each use.
    std::copy_n(bytes.shadows.begin(), 8, machine_.general_shadows[number].begin());
    return slice;
  }

  Access access_to(std::uint64_t address, Register base = none, Register index = none) {
    const std::uint64_t lowest = registers_.general[rsp] - unused_stack;
    const bool is_on_the_stack =
        base == rsp || (address >= lowest && address < machine_.first_stack + callers_frames);
    if (is_on_the_stack) machine_.lowest_local = std::min(machine_.lowest_local, address);
    Access access{.address = address,
                  .is_local = is_on_the_stack && index == none,
                  .is_fresh = is_on_the_stack && address < machine_.first_stack};
    if (!access.is_local || instruction_.effect == Effect::address) {
      access.base = value_in(base);
      access.index = value_in(index);
    }
    return access;
  }

  void find_access() {
    const Address& memory = instruction_.memory;
    access_ = access_to(address_in(machine_, memory), memory.base, memory.index);
  }

  const void* bytes_of(const Operand& operand) const {
    switch (operand.place) {
      case Place::general:
        return reinterpret_cast<const char*>(&registers_.general[operand.number]) + operand.offset;
      case Place::vector: return registers_.vectors[operand.number].data();
      case Place::memory: return memory_at<void>(access_.address);
      case Place::immediate: break;
    }
    return &instruction_.immediate;
  }

  Shadow* shadows_of(const Operand& operand) const {
    return operand.place == Place::vector
               ? machine_.vector_shadows[operand.number].data()
               : &machine_.general_shadows[operand.number][operand.offset];
  }

  // A constant that is moved gets a node each time, since it matters when and why that happened.
  Slice constant(std::uint64_t value, unsigned size) {
    const bool is_moved =
        instruction_.effect == Effect::copy || instruction_.effect == Effect::push;
    if (size < 8) value &= (std::uint64_t{1} << (8 * size)) - 1;
    if (is_moved || !instruction_.constant)
      instruction_.constant = add_node(at_, NodeKind::constant, value, size);
    return instruction_.constant;
  }

  void read(const Operand& operand, Bytes& bytes) {
    if (operand.place == Place::memory) return load(at_, access_, operand.size, bytes);
    std::memcpy(bytes.values.data(), bytes_of(operand), operand.size);
    if (operand.place == Place::immediate)
      return cover(bytes.shadows.data(), constant(instruction_.immediate, operand.size));
    std::copy_n(shadows_of(operand), operand.size, bytes.shadows.begin());
    drop_stale(bytes, operand.size);
  }

  void read_operands() {
    if (instruction_.effect == Effect::opaque || instruction_.effect == Effect::zero) return;
    for (std::size_t i = 0; i < instruction_.operand_count; ++i) {
      // A register that is only written may keep some of what it held.
      const bool may_be_kept =
          operands_[i].place != Place::memory &&
          (instruction_.effect == Effect::shuffle || instruction_.effect == Effect::choose);
      if (operands_[i].is_read || may_be_kept) read(operands_[i], before_[i]);
    }
  }

  Bytes result_in(const Operand& operand) const {
    Bytes bytes;
    std::memcpy(bytes.values.data(), bytes_of(operand), operand.size);
    std::fill_n(bytes.shadows.begin(), operand.size, padding);
    return bytes;
  }

  void write(const Operand& operand, Bytes& bytes, unsigned size) {
    if (operand.place == Place::memory) return store(at_, access_, size, bytes);
    std::copy_n(bytes.shadows.begin(), size, shadows_of(operand));
    if (operand.place == Place::general && size == 4)
      std::fill_n(shadows_of(operand) + 4, 4, padding);
  }

  void write_copy(const Operand& to, const Bytes& from, unsigned size) {
    Bytes bytes = result_in(to);
    std::copy_n(from.shadows.begin(), std::min<unsigned>(size, to.size), bytes.shadows.begin());
    write(to, bytes, to.size);
  }

  Slice write_node(const Operand& to, NodeKind kind, std::array<Slice, 3> inputs = {}) {
    Bytes bytes = result_in(to);
    const unsigned size = std::min<unsigned>(to.size, 8);
    const Slice made = add_node(at_, kind, bytes.number(0, size), size, inputs);
    for (unsigned offset = 0; offset < to.size; offset += size) cover(&bytes.shadows[offset], made);
    write(to, bytes, to.size);
    return made;
  }

  Slice input(std::size_t i) {
    const Operand& operand = operands_[i];
    return slice_of(at_, before_[i], 0,
                    operand.size <= 8 && !instruction_.is_scalar ? operand.size : operand.lane);
  }

  void set_flags(Slice x, Slice y = {}) {
    machine_.compared = {x, y};
    machine_.comparing_site = instruction_.site;
  }

  Slice decision(unsigned condition) {
    decide(machine_, condition, flags_before_);
    return Slice::of(at_.control, 0, 1);
  }

  void record() {
    switch (instruction_.effect) {
      case Effect::compare: return record_comparison();
      case Effect::copy: return write_copy(operands_[0], before_[1], operands_[1].size);
      case Effect::shuffle: return record_shuffle();
      case Effect::address: return record_address();
      case Effect::zero: {
        const Slice zero = write_node(operands_[0], NodeKind::constant);
        if (instruction_.writes_flags) set_flags(zero);
        return;
      }
      case Effect::exchange:
        write_copy(operands_[0], before_[1], operands_[1].size);
        return write_copy(operands_[1], before_[0], operands_[0].size);
      case Effect::set_if:
        write_node(operands_[0], NodeKind::operation, {decision(instruction_.condition)});
        return;
      case Effect::choose: {
        const bool moves = decide(machine_, instruction_.condition, flags_before_);
        const Slice why = Slice::of(at_.control, 0, 1);
        write_node(operands_[0], NodeKind::operation, {input(moves ? 1 : 0), why});
        return;
      }
      case Effect::opaque: return record_opaque();
      default: return record_computation();
    }
  }

  void record_comparison() {
    const bool is_masked = site_at(instruction_.site).mnemonic[0] == 't' && operands_[1].is_read;
    if (!is_masked) return set_flags(input(0), operands_[1].is_read ? input(1) : Slice{});
    const unsigned size = operands_[0].size;
    set_flags(add_node(at_, NodeKind::operation,
                       before_[0].number(0, size) & before_[1].number(0, size), size,
                       {input(0), input(1)}));
  }

  void record_address() {
    const Address& memory = instruction_.memory;
    if (memory.base == rsp || (memory.base == none && memory.index == none)) {
      write_node(operands_[0], access_.index ? NodeKind::operation : NodeKind::constant,
                 {access_.index});
      return;
    }
    // A result of 32 bits does not depend on the upper halves, which may hold anything.
    const auto narrowed = [&](Slice slice) {
      return Slice::of(slice.node, slice.offset,
                       std::min<unsigned>(slice.size(), operands_[0].size));
    };
    const Slice offset =
        memory.displacement != 0 ? constant(memory.displacement, operands_[0].size) : Slice{};
    write_node(operands_[0], NodeKind::operation,
               {narrowed(access_.base), narrowed(access_.index), offset});
  }

  void record_opaque() {
    if (instruction_.writes_flags) set_flags({});
    for (std::size_t i = 0; i < instruction_.operand_count; ++i) {
      const Operand& operand = operands_[i];
      // A masked store may name memory that is not there.
      if (!operand.is_written || (operand.place == Place::memory && operand.size > 8)) continue;
      Bytes bytes = result_in(operand);
      bytes.shadows = {};
      write(operand, bytes, operand.size);
    }
  }

  // Where lanes do not pair off, as in a horizontal sum, those at the same place stand in.
  std::array<Slice, 3> inputs_of_lane(unsigned lane, unsigned lanes, unsigned lane_size) {
    std::array<Slice, 3> inputs{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < instruction_.operand_count && count < inputs.size(); ++i) {
      const Operand& from = operands_[i];
      if (!from.is_read) continue;
      if (lanes == 1 || from.place == Place::immediate || from.place == Place::general) {
        inputs[count++] = from.size > 8 && !instruction_.is_scalar ? all_lanes(i) : input(i);
      } else if (from.size == lanes * from.lane) {
        inputs[count++] = slice_of(at_, before_[i], lane * from.lane, from.lane);
      } else {
        const unsigned size = std::min<unsigned>(lane_size, from.size);
        inputs[count++] = slice_of(at_, before_[i], lane * lane_size % from.size, size);
      }
    }
    constexpr unsigned if_carry = 2;
    if (instruction_.reads_carry) inputs[std::min<std::size_t>(count, 2)] = decision(if_carry);
    return inputs;
  }

  // For a result that is about a whole vector, such as a mask of its signs.
  Slice all_lanes(std::size_t i) {
    Slice all{};
    for (unsigned offset = 0; offset < operands_[i].size; offset += 8) {
      all = add_node(at_, NodeKind::join, before_[i].number(offset, 8), 8,
                     {all, slice_of(at_, before_[i], offset, 8)});
    }
    return all;
  }

  void record_computation() {
    Slice first{};
    for (std::size_t i = 0; i < instruction_.operand_count; ++i) {
      const Operand& to = operands_[i];
      if (!to.is_written || (to.place == Place::general && to.number == rsp)) continue;
      const unsigned size = to.place == Place::vector ? to.lane : std::min<unsigned>(to.size, 8);
      const unsigned lanes = instruction_.is_scalar ? 1 : to.size / size;
      Bytes bytes = result_in(to);
      for (unsigned lane = 0; lane < lanes; ++lane) {
        const Slice made = add_node(at_, NodeKind::operation, bytes.number(lane * size, size), size,
                                    inputs_of_lane(lane, lanes, size));
        cover(&bytes.shadows[std::size_t{lane} * size], made);
        if (!first) first = made;
      }
      write(to, bytes, lanes * size);
    }
    if (!instruction_.writes_flags) return;
    if (first) return set_flags(first);
    const std::array<Slice, 3> inputs = inputs_of_lane(0, 1, 8);
    set_flags(inputs[0], inputs[1]);
  }

  // Finds these bytes among the operands: best where `shift` says, since lanes move in groups.
  bool find_source(Bytes& result, unsigned offset, unsigned size, unsigned& shift) const {
    const auto take = [&](std::size_t i, unsigned from) {
      const Operand& operand = operands_[i];
      const bool has_bytes =
          operand.place != Place::immediate && (operand.is_read || operand.place == Place::vector);
      if (!has_bytes || from >= operand.size || from + size > operand.size ||
          before_[i].number(from, size) != result.number(offset, size)) {
        return false;
      }
      std::copy_n(&before_[i].shadows[from], size, &result.shadows[offset]);
      shift = from - offset;
      return true;
    };
    for (std::size_t i = instruction_.operand_count; i-- > 1;) {
      if (take(i, offset + shift)) return true;
    }
    if (operands_[0].is_read && take(0, offset)) return true;
    for (std::size_t i = instruction_.operand_count; i-- > 0;) {
      const unsigned end = i > 0 || operands_[0].is_read ? operands_[i].size : 0;
      for (unsigned from = 0; from < end; from += size) {
        if (take(i, from)) return true;
      }
    }
    return result.number(offset, size) == 0 || take(0, offset);
  }

  // There are hundreds of ways to move lanes about. The values show which was used.
  void record_shuffle() {
    const Operand& to = operands_[0];
    Bytes bytes = result_in(to);
    const unsigned size = std::min<unsigned>(to.size, 4);
    unsigned shift = 0;
    for (unsigned offset = 0; offset < to.size; offset += size) {
      if (find_source(bytes, offset, size, shift)) continue;
      for (unsigned byte = offset; byte < offset + size; ++byte) {
        if (!find_source(bytes, byte, 1, shift)) bytes.shadows[byte] = no_shadow;
      }
    }
    write(to, bytes, to.size);
  }

  void run_push() {
    read(operands_[0], before_[0]);
    instruction_.run(registers_);
    store(at_, access_to(registers_.general[rsp], rsp), operands_[0].size, before_[0]);
  }

  void run_pop(const Operand& to, std::uint64_t from) {
    load(at_, access_to(from, rsp), 8, before_[0]);
    instruction_.run(registers_);
    write_copy(to, before_[0], 8);
  }

  void run_string() {
    const Access to = access_to(registers_.general[rdi], rdi);
    const Access from = access_to(registers_.general[rsi], rsi);
    read(whole(rax), before_[0]);
    instruction_.run(registers_);
    const std::uint64_t size = registers_.general[rdi] - to.address;
    for (const Register each : {rdi, rsi, rcx}) machine_.general_shadows[each] = {};
    const bool is_unused_stack = to.is_local && to.address + size <= registers_.general[rsp];
    if (is_unused_stack) return forget_memory(to.address, to.address + size);
    if (size > most_nodes || !has_room(size)) return;
    for (std::uint64_t done = 0; done < size; done += 8) {
      const auto count = static_cast<unsigned>(std::min<std::uint64_t>(8, size - done));
      Access source = from;
      Access target = to;
      source.address += done;
      target.address += done;
      Bytes bytes = before_[0];
      if (instruction_.effect == Effect::copy_string) {
        load(at_, source, count, bytes);
      } else {
        std::memcpy(bytes.values.data(), memory_at<void>(target.address), count);
        cover(bytes.shadows.data(), add_node(at_, NodeKind::operation, bytes.number(0, count),
                                             count, {slice_of(at_, before_[0], 0, 1)}));
      }
      store(at_, target, count, bytes);
    }
    access_ = to;
  }

  Machine& machine_;
  Registers& registers_;
  const Position& at_;
  Instruction& instruction_;
  const std::array<Operand, 5>& operands_;
  const std::uint64_t flags_before_ = registers_.flags;
  Access access_;
  std::array<Bytes, 5> before_;
};

}  // namespace

std::uint64_t run_and_record(Machine& machine, Instruction& instruction) {
  return Recorder(machine, instruction).run();
}

std::uint64_t address_in(const Machine& machine, const Address& address) {
  const auto& general = machine.registers.general;
  return address.displacement + (address.is_thread_local ? machine.thread_base : 0) +
         (address.base != none ? general[address.base] : 0) +
         (address.index != none ? general[address.index] * address.scale : 0);
}

bool decide(Machine& machine, unsigned condition, std::uint64_t flags) {
  const auto flag = [&](unsigned bit) { return ((flags >> bit) & 1) != 0; };
  const bool carry = flag(0);
  const bool parity = flag(2);
  const bool zero = flag(6);
  const bool sign = flag(7);
  const bool overflow = flag(11);
  // A condition's lowest bit negates it, and the others choose one of these.
  const std::array holds{overflow,
                         carry,
                         zero,
                         carry || zero,
                         sign,
                         parity,
                         sign != overflow,
                         zero || sign != overflow};
  constexpr std::array<unsigned, 8> relations{
      special, less | as_unsigned, equal, less | equal | as_unsigned, less, special,
      less,    less | equal};
  const bool is_met = holds[condition / 2];
  const unsigned relation = relations[condition / 2] ^ (is_met ? 0U : less | equal | greater);
  // The test for a NaN that follows a comparison of reals is no decision of the source's.
  constexpr unsigned if_parity = 5;
  if (condition / 2 != if_parity || is_met) {
    Position& at = machine.position;
    const Position comparing{machine.compared[0] ? machine.comparing_site : at.site, at.frame,
                             at.control};
    at.control = add_node(comparing, NodeKind::decision, relation, 1,
                          {machine.compared[0], machine.compared[1]})
                     .node;
  }
  return is_met != (condition % 2 != 0);
}

}  // namespace reprise::stepper
