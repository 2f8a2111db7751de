#include "stepper/x86_64/instruction.hpp"

#include "stepper/x86_64/copy.hpp"

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace reprise::stepper {
namespace {

using Place = Operand::Place;

constexpr std::size_t table_size = 1 << 21;  // Twice the most sites.

ZydisDecoder decoder;
Instruction** table = nullptr;

// The mnemonic, without the v that its AVX form has.
class Stem {
 public:
  explicit Stem(const ZydisDecodedInstruction& code)
      : text_(ZydisMnemonicGetString(code.mnemonic)) {
    if (text_.starts_with('v')) text_.remove_prefix(1);
  }

  bool is(std::initializer_list<std::string_view> names) const {
    return std::find(names.begin(), names.end(), text_) != names.end();
  }
  bool starts(std::initializer_list<std::string_view> starts) const {
    return std::any_of(starts.begin(), starts.end(),
                       [&](std::string_view each) { return text_.starts_with(each); });
  }
  bool is_scalar() const {
    return starts({"cvtss", "cvtsd", "cvttss", "cvttsd"}) ||
           (!starts({"p"}) && (text_.ends_with("ss") || text_.ends_with("sd")));
  }

 private:
  std::string_view text_;
};

bool has_one_register_twice(const Decoded& decoded) {
  const std::size_t count = decoded.code.operand_count_visible;
  if (count < 2) return false;
  const ZydisDecodedOperand& x = decoded.operands[count - 2];
  const ZydisDecodedOperand& y = decoded.operands[count - 1];
  return x.type == ZYDIS_OPERAND_TYPE_REGISTER && y.type == x.type && x.reg.value == y.reg.value;
}

bool has_vectors(const Decoded& decoded) {
  return std::any_of(
      decoded.operands.begin(), decoded.operands.begin() + decoded.code.operand_count,
      [](const ZydisDecodedOperand& each) {
        return each.type == ZYDIS_OPERAND_TYPE_REGISTER && is_vector_register(each.reg.value);
      });
}

Effect effect_of(const Decoded& decoded, const Stem& stem) {
  const ZydisDecodedInstruction& code = decoded.code;
  // AVX-512 has more registers than are kept here, and the others save or load them all.
  if (code.encoding > ZYDIS_INSTRUCTION_ENCODING_VEX ||
      stem.starts({"k", "xsave", "xrstor", "fxsave", "fxrstor", "loop", "int", "ud", "hlt", "jrcxz",
                   "jecxz", "xbegin", "zeroall"})) {
    return Effect::unsupported;
  }
  switch (code.meta.category) {
    case ZYDIS_CATEGORY_NOP:
    case ZYDIS_CATEGORY_WIDENOP:
    case ZYDIS_CATEGORY_PREFETCH: return Effect::nothing;
    case ZYDIS_CATEGORY_COND_BR: return Effect::jump_if;
    case ZYDIS_CATEGORY_UNCOND_BR: return Effect::jump;
    case ZYDIS_CATEGORY_CALL: return Effect::call;
    case ZYDIS_CATEGORY_RET: return Effect::return_from;
    case ZYDIS_CATEGORY_CMOV: return Effect::choose;
    case ZYDIS_CATEGORY_SETCC: return Effect::set_if;
    case ZYDIS_CATEGORY_SYSCALL: return Effect::system_call;
    case ZYDIS_CATEGORY_STRINGOP:
      if (stem.starts({"movs"})) return Effect::copy_string;
      return stem.starts({"stos"}) ? Effect::fill_string : Effect::opaque;
    default: break;
  }
  if (stem.is({"endbr64"})) return Effect::nothing;
  if (stem.is({"zeroupper"})) return Effect::clear_upper_halves;
  if (stem.is({"pause"})) return Effect::pause;
  if (stem.is({"push"})) return Effect::push;
  if (stem.is({"pop"})) return Effect::pop;
  if (stem.is({"leave"})) return Effect::leave;
  if (stem.is({"lea"})) return Effect::address;
  if (stem.is({"xchg"})) return Effect::exchange;
  if (stem.is({"mov", "movzx", "movnti"})) return Effect::copy;
  if (stem.is({"cmp", "test", "comiss", "comisd", "ucomiss", "ucomisd"})) return Effect::compare;
  if (stem.is({"xor", "sub", "pxor", "xorps", "xorpd"}) && has_one_register_twice(decoded))
    return Effect::zero;
  if (code.meta.isa_ext == ZYDIS_ISA_EXT_X87 ||
      stem.starts({"fisttp", "mask", "pmask", "gather", "pgather", "pushf", "popf", "cmpxchg16"})) {
    return Effect::opaque;
  }
  const bool moves_lanes =
      stem.starts({"mov",     "lddqu",  "shuf",   "pshuf",   "unpck",   "punpck",    "perm",
                   "palignr", "insert", "pinsr",  "extract", "pextr",   "broadcast", "pbroadcast",
                   "pslldq",  "psrldq", "blendp", "pblendd", "pblendw", "pmovzx"});
  const bool computes = stem.starts({"movmsk", "pbroadcastb"});
  return moves_lanes && has_vectors(decoded) && !computes ? Effect::shuffle : Effect::compute;
}

void add_operand(Instruction& instruction, const Decoded& decoded,
                 const ZydisDecodedOperand& from) {
  Operand operand{.size = static_cast<std::uint8_t>(std::min(from.size / 8U, widest_operand)),
                  .lane = static_cast<std::uint8_t>(from.element_size / 8),
                  .is_read = (from.actions & ZYDIS_OPERAND_ACTION_MASK_READ) != 0,
                  .is_written = (from.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0};
  if (operand.lane == 0 || operand.lane > 8) operand.lane = std::min<std::uint8_t>(operand.size, 4);
  if (from.type == ZYDIS_OPERAND_TYPE_IMMEDIATE) {
    operand.place = Place::immediate;
    operand.size = static_cast<std::uint8_t>(std::min(decoded.code.operand_width / 8, 8));
    instruction.immediate = from.imm.value.u + (from.imm.is_relative ? instruction.end : 0);
  } else if (from.type == ZYDIS_OPERAND_TYPE_MEMORY) {
    // What a push or a string instruction touches follows from its registers.
    if (from.visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN) return;
    operand.place = Place::memory;
    instruction.has_memory = true;
    instruction.memory = {general_register(from.mem.base), general_register(from.mem.index),
                          from.mem.scale, from.mem.segment == ZYDIS_REGISTER_FS,
                          static_cast<std::uint64_t>(from.mem.disp.value) +
                              (from.mem.base == ZYDIS_REGISTER_RIP ? instruction.end : 0)};
  } else if (is_vector_register(from.reg.value)) {
    operand.place = Place::vector;
    operand.number = static_cast<std::uint8_t>(ZydisRegisterGetId(from.reg.value));
    if (instruction.effect == Effect::shuffle || instruction.effect == Effect::zero) {
      operand.size = ZydisRegisterGetClass(from.reg.value) == ZYDIS_REGCLASS_YMM ? 32 : 16;
    }
  } else if (general_register(from.reg.value) != none) {
    operand.place = Place::general;
    operand.number = general_register(from.reg.value);
    operand.offset = from.reg.value >= ZYDIS_REGISTER_AH && from.reg.value <= ZYDIS_REGISTER_BH;
    operand.lane = operand.size;
  } else {
    return;
  }
  if (instruction.operand_count < instruction.operands.size())
    instruction.operands[instruction.operand_count++] = operand;
}

std::uint64_t hash_of_code(const Decoded& decoded) {
  // A program that is linked for a fixed place has its addresses in this range.
  const auto may_be_an_address = [](std::uint64_t value) {
    return value >= 4 << 20 && value < 32 << 20;
  };
  std::uint64_t hash = decoded.code.mnemonic;
  const auto add = [&](std::uint64_t value) { hash = (hash ^ value) * 0x100000001b3U; };
  const bool is_fixed = decoded.address < std::uint64_t{1} << 32;
  for (std::size_t i = 0; i < decoded.code.operand_count_visible; ++i) {
    const ZydisDecodedOperand& operand = decoded.operands[i];
    if (operand.type == ZYDIS_OPERAND_TYPE_REGISTER) {
      add(operand.reg.value);
    } else if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY) {
      const auto offset = static_cast<std::uint64_t>(operand.mem.disp.value);
      add(operand.mem.base);
      if (operand.mem.base != ZYDIS_REGISTER_RIP && !(is_fixed && may_be_an_address(offset)))
        add(offset);
    } else if (!operand.imm.is_relative && !(is_fixed && may_be_an_address(operand.imm.value.u))) {
      add(operand.imm.value.u);
    }
  }
  return hash;
}

Site site_of(const Decoded& decoded, const Stem& stem) {
  Site site{.address = decoded.address, .code = hash_of_code(decoded)};
  std::strncpy(site.mnemonic.data(), ZydisMnemonicGetString(decoded.code.mnemonic),
               site.mnemonic.size() - 1);
  for (std::size_t i = 0; i < decoded.code.operand_count_visible; ++i) {
    const ZydisDecodedOperand& operand = decoded.operands[i];
    const bool is_real = operand.element_type == ZYDIS_ELEMENT_TYPE_FLOAT32 ||
                         operand.element_type == ZYDIS_ELEMENT_TYPE_FLOAT64;
    if (i == 0) site.writes_reals = is_real;
    if (operand.type != ZYDIS_OPERAND_TYPE_IMMEDIATE) site.reads_reals = is_real;
  }
  if (stem.is({"add", "sub", "inc", "dec", "lea"})) site.arithmetic = Arithmetic::count;
  if (stem.starts({"fmadd", "fmsub", "fnmadd", "fnmsub"})) site.arithmetic = Arithmetic::fused;
  if (stem.starts({"rcp", "rsqrt"})) site.arithmetic = Arithmetic::estimate;
  if (stem.starts({"cvt"}) && !site.writes_reals) site.arithmetic = Arithmetic::to_integer;
  return site;
}

void decode(Instruction& instruction) {
  Decoded decoded{.address = instruction.address};
  const bool is_valid = ZYAN_SUCCESS(
      ZydisDecoderDecodeFull(&decoder, memory_at<void>(decoded.address),
                             ZYDIS_MAX_INSTRUCTION_LENGTH, &decoded.code, decoded.operands.data()));
  if (!is_valid) decoded.code = {};
  const ZydisDecodedInstruction& code = decoded.code;
  const Stem stem(code);
  instruction.end = instruction.address + code.length;
  instruction.site = add_site(site_of(decoded, stem));
  instruction.effect = is_valid ? effect_of(decoded, stem) : Effect::unsupported;
  if (instruction.effect == Effect::unsupported || instruction.effect == Effect::nothing) return;
  instruction.condition = code.opcode & 15U;
  instruction.is_scalar = stem.is_scalar();
  instruction.reads_carry = stem.is({"adc", "sbb"});
  instruction.writes_flags = code.cpu_flags != nullptr && code.cpu_flags->modified != 0;
  for (std::size_t i = 0; i < code.operand_count; ++i)
    add_operand(instruction, decoded, decoded.operands[i]);

  // memset starts with this, and a node for each byte would split all that it fills.
  if (stem.is({"pbroadcastb"})) instruction.operands[0].lane = 8;
  // These name a register only for its other lanes, or for a result that ignores it.
  if (instruction.is_scalar && stem.starts({"cvt", "sqrt", "round", "rcp", "rsqrt"})) {
    instruction.operands[0].is_read = false;
    const bool merges = code.encoding == ZYDIS_INSTRUCTION_ENCODING_VEX &&
                        instruction.operands[0].place == Place::vector;
    if (merges) instruction.operands[1].is_read = false;
  }
  if (stem.is({"sbb", "pcmpeqb", "pcmpeqd", "test"}) && has_one_register_twice(decoded)) {
    for (Operand& each : instruction.operands) each.is_read = false;
    instruction.operands[0].is_read = stem.is({"test"});
  }
  if (instruction.effect >= Effect::jump && instruction.effect <= Effect::pause) return;
  instruction.run = make_copy(decoded);
  if (instruction.run == nullptr) instruction.effect = Effect::unsupported;
}

}  // namespace

bool prepare_decoder() {
  table = static_cast<Instruction**>(allocate(table_size * sizeof(void*)));
  ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  return prepare_copies();
}

Instruction& instruction_at(std::uint64_t address) {
  for (std::size_t slot = address;; ++slot) {
    Instruction*& entry = table[slot % table_size];
    if (entry == nullptr) {
      entry = static_cast<Instruction*>(allocate(sizeof(Instruction)));
      entry->address = address;
      decode(*entry);
    }
    if (entry->address == address) return *entry;
  }
}

}  // namespace reprise::stepper
