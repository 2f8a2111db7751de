#include "stepper/x86_64/copy.hpp"

#include <sys/mman.h>

#include <bitset>
#include <initializer_list>

namespace reprise::stepper {
namespace {

constexpr std::size_t code_size = 64 << 20;
constexpr std::size_t longest_copy = 512;

std::uint8_t* next_code = nullptr;
std::uint8_t* end_of_code = nullptr;

ZydisEncoderOperand named(ZydisRegisterClass kind, std::size_t number) {
  ZydisEncoderOperand operand{.type = ZYDIS_OPERAND_TYPE_REGISTER};
  operand.reg.value = ZydisRegisterEncode(kind, static_cast<ZyanU8>(number));
  return operand;
}

ZydisEncoderOperand general(std::size_t number) { return named(ZYDIS_REGCLASS_GPR64, number); }

void emit(ZydisMnemonic mnemonic, std::initializer_list<ZydisEncoderOperand> operands = {}) {
  ZydisEncoderRequest request{.machine_mode = ZYDIS_MACHINE_MODE_LONG_64, .mnemonic = mnemonic};
  for (const ZydisEncoderOperand& each : operands) request.operands[request.operand_count++] = each;
  ZyanUSize length = ZYDIS_MAX_INSTRUCTION_LENGTH;
  if (ZYAN_FAILED(ZydisEncoderEncodeInstruction(&request, next_code, &length))) __builtin_trap();
  next_code += length;
}

class Copier {
 public:
  explicit Copier(const Decoded& decoded) : decoded_(decoded) {
    for (std::size_t i = 0; i < decoded.code.operand_count; ++i) {
      const ZydisDecodedOperand& operand = decoded.operands[i];
      if (operand.type == ZYDIS_OPERAND_TYPE_REGISTER) use(operand.reg.value);
      if (operand.type != ZYDIS_OPERAND_TYPE_MEMORY) continue;
      use(operand.mem.base);
      use(operand.mem.index);
    }
    if (decoded.code.mnemonic == ZYDIS_MNEMONIC_SYSCALL) {
      for (const Register each : {rax, rdi, rsi, rdx, r10, r8, r9}) generals_[each] = true;
    }
    if (is_relative_) in_place_of_rip_ = spare();
    registers_ = spare();
  }

  void emit_function() const {
    each_callee_saved(false, [](std::size_t each) { emit(ZYDIS_MNEMONIC_PUSH, {general(each)}); });
    emit(ZYDIS_MNEMONIC_MOV, {general(registers_), general(rdi)});
    emit(ZYDIS_MNEMONIC_MOV, {field(offsetof(Registers, own_stack)), general(rsp)});
    if (uses_flags_) {
      emit(ZYDIS_MNEMONIC_PUSH, {field(offsetof(Registers, flags))});
      emit(ZYDIS_MNEMONIC_POPFQ);
    }
    each_register([](ZydisMnemonic move, auto name, auto place) { emit(move, {name, place}); });
    emit_instruction();
    each_register([](ZydisMnemonic move, auto name, auto place) { emit(move, {place, name}); });
    emit(ZYDIS_MNEMONIC_MOV, {general(rsp), field(offsetof(Registers, own_stack))});
    if (uses_flags_) {
      emit(ZYDIS_MNEMONIC_PUSHFQ);
      emit(ZYDIS_MNEMONIC_POP, {field(offsetof(Registers, flags))});
      emit(ZYDIS_MNEMONIC_CLD);
    }
    if (is_wide()) emit(ZYDIS_MNEMONIC_VZEROUPPER);
    each_callee_saved(true, [](std::size_t each) { emit(ZYDIS_MNEMONIC_POP, {general(each)}); });
    emit(ZYDIS_MNEMONIC_RET);
  }

 private:
  void use(ZydisRegister name) {
    if (general_register(name) != none) generals_[general_register(name)] = true;
    if (is_vector_register(name))
      vectors_[static_cast<std::size_t>(ZydisRegisterGetId(name))] = true;
    uses_flags_ |= ZydisRegisterGetClass(name) == ZYDIS_REGCLASS_FLAGS;
    is_relative_ |= name == ZYDIS_REGISTER_RIP && decoded_.code.mnemonic != ZYDIS_MNEMONIC_SYSCALL;
  }

  // The first is among those that an instruction can name with no other prefix.
  Register spare() const {
    for (const Register each : {rsi, rdi, rdx, rcx, rax, rbx, rbp, r8}) {
      if (!generals_[each] && each != in_place_of_rip_) return each;
    }
    __builtin_trap();
  }

  bool is_wide() const {
    return decoded_.code.encoding == ZYDIS_INSTRUCTION_ENCODING_VEX && vectors_.any();
  }

  ZydisEncoderOperand field(std::size_t offset, ZyanU16 size = 8) const {
    ZydisEncoderOperand operand{.type = ZYDIS_OPERAND_TYPE_MEMORY};
    operand.mem.base = general(registers_).reg.value;
    operand.mem.displacement = static_cast<ZyanI64>(offset);
    operand.mem.size = size;
    return operand;
  }

  template <class Visit>
  void each_callee_saved(bool is_backwards, Visit visit) const {
    constexpr std::array<std::size_t, 6> saved{rbx, rbp, 12, 13, 14, 15};
    for (std::size_t i = 0; i < saved.size(); ++i) {
      const std::size_t each = saved[is_backwards ? saved.size() - 1 - i : i];
      if (generals_[each] || each == registers_ || each == in_place_of_rip_) visit(each);
    }
  }

  template <class Visit>
  void each_register(Visit visit) const {
    for (std::size_t i = 0; i < generals_.size(); ++i) {
      if (generals_[i]) visit(ZYDIS_MNEMONIC_MOV, general(i), field(8 * i));
      if (!vectors_[i]) continue;
      const std::size_t offset = offsetof(Registers, vectors) + widest_operand * i;
      is_wide() ? visit(ZYDIS_MNEMONIC_VMOVDQU, named(ZYDIS_REGCLASS_YMM, i), field(offset, 32))
                : visit(ZYDIS_MNEMONIC_MOVDQU, named(ZYDIS_REGCLASS_XMM, i), field(offset, 16));
    }
  }

  // The copy lies elsewhere, so an address that counts from the instruction gets a base register.
  void emit_instruction() const {
    const ZydisDecodedInstruction& code = decoded_.code;
    if (is_relative_) {
      ZydisEncoderOperand end{.type = ZYDIS_OPERAND_TYPE_IMMEDIATE};
      end.imm.u = decoded_.address + code.length;
      emit(ZYDIS_MNEMONIC_MOV, {general(in_place_of_rip_), end});
    }
    std::memcpy(next_code, memory_at<void>(decoded_.address), code.length);
    if (is_relative_) {
      constexpr unsigned register_bits = 0x38;
      constexpr unsigned base_and_displacement = 0x80;
      std::uint8_t& mode = next_code[code.raw.modrm.offset];
      mode = static_cast<std::uint8_t>((mode & register_bits) | base_and_displacement |
                                       in_place_of_rip_);
    }
    next_code += code.length;
  }

  const Decoded& decoded_;
  std::bitset<16> generals_;
  std::bitset<16> vectors_;
  bool uses_flags_ = false;
  bool is_relative_ = false;
  Register in_place_of_rip_ = none;
  Register registers_ = none;  // Points to the Registers.
};

}  // namespace

Register general_register(ZydisRegister name) {
  const ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, name);
  return ZydisRegisterGetClass(whole) == ZYDIS_REGCLASS_GPR64
             ? static_cast<Register>(ZydisRegisterGetId(whole))
             : none;
}

bool is_vector_register(ZydisRegister name) {
  const ZydisRegisterClass kind = ZydisRegisterGetClass(name);
  return kind == ZYDIS_REGCLASS_XMM || kind == ZYDIS_REGCLASS_YMM;
}

bool prepare_copies() {
  void* memory = mmap(nullptr, code_size, PROT_READ | PROT_WRITE | PROT_EXEC,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return false;
  next_code = static_cast<std::uint8_t*>(memory);
  end_of_code = next_code + code_size;
  return true;
}

auto make_copy(const Decoded& decoded) -> void (*)(Registers&) {
  if (next_code + longest_copy > end_of_code) return nullptr;
  const auto function = reinterpret_cast<void (*)(Registers&)>(next_code);
  Copier(decoded).emit_function();
  return function;
}

}  // namespace reprise::stepper
