#include <reprise/builds/imports_fused.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <string_view>

namespace reprise {
namespace {

/// Each list has words with spaces between them.
struct InstructionSet {
  std::string_view formats;  ///< One of these is in objdump's name for the file format.
  std::string_view fused;    ///< How the fused mnemonics start.
  /// By default, llvm-objdump may decode only the oldest instructions of the set.
  std::string_view llvm_option;
};

// vmla and vnmla on ARM round twice, and so are not here. AArch64 is before ARM, for "arm64".
constexpr std::array<InstructionSet, 5> instruction_sets{{
    {"x86-64 i386", "vfmadd vfmsub vfnmadd vfnmsub vfcmadd v4fmadd v4fnmadd", ""},
    {"aarch64 arm64",
     "fmad fmsub fmsb fnmad fnmsub fnmsb fmla fmls fnmla fnmls fcmla fmmla fmop bfmla bfmls bfmmla "
     "bfmop ftmad",
     "--mattr=+v8.6a,+sve2"},
    {"arm", "vfma vfms vfnma vfnms vcmla", "--mattr=+fp-armv8,+neon"},
    {"riscv", "fmadd fmsub fnmadd fnmsub vfmac vfmad vfms vfnma vfnms vfwma vfwms vfwnm",
     "--mattr=+m,+a,+c,+d,+v"},
    {"s390", "maeb madb mseb msdb vfma vfms vfnm wfma wfms wfnm", "--mcpu=z15"},
}};

// What the two objdumps print in place of an instruction that they do not know.
constexpr std::string_view undecoded_marks = "<unknown> (bad) .inst .insn .2byte .4byte .8byte";

template <class Predicate>
bool any_word_of(std::string_view list, Predicate holds) {
  while (!list.empty()) {
    const std::size_t end = std::min(list.find(' '), list.size());
    if (holds(list.substr(0, end))) return true;
    list.remove_prefix(std::min(end + 1, list.size()));
  }
  return false;
}

const InstructionSet* instruction_set_of(std::string_view format) {
  const auto is_in_format = [&](std::string_view word) { return format.find(word) != format.npos; };
  for (const InstructionSet& set : instruction_sets) {
    if (any_word_of(set.formats, is_in_format)) return &set;
  }
  return nullptr;
}

bool is_fused(const InstructionSet& set, std::string_view mnemonic) {
  // s390x adds the operands' width to a name: vfmsb is a plain vfm, and wfmaxb is wfma. Any other
  // fmax takes a maximum.
  if (mnemonic.substr(1) == "fmsb" && set.formats == "s390") return false;
  if (mnemonic.substr(1).starts_with("fmax") && mnemonic != "wfmaxb") return false;
  return any_word_of(set.fused,
                     [&](std::string_view start) { return mnemonic.starts_with(start); });
}

/// Takes objdump's output a line at a time.
class Disassembly {
 public:
  explicit Disassembly(std::string file) : file_(std::move(file)) {}

  void read(std::string_view line) {
    constexpr std::string_view format_mark = "file format ";
    constexpr std::string_view mach_o_mark = " F __TEXT,__text ";
    const std::size_t start = std::min(line.find_first_not_of(' '), line.size());
    const std::size_t end =
        std::min(line.find_first_not_of("0123456789abcdef", start), line.size());
    const std::string_view address = line.substr(start, end - start);
    const std::string_view rest = line.substr(end);
    if (!address.empty() && rest.starts_with(" <") && rest.ends_with(">:")) {
      read_label(address, rest.substr(2, rest.size() - 4));
    } else if (const std::size_t format = line.rfind(format_mark); format != line.npos) {
      read_heading(line.substr(0, line.rfind(':', format)),
                   line.substr(format + format_mark.size()));
    } else if (!address.empty() && rest.starts_with(':')) {
      read_instruction(rest.substr(1));
    } else if (const std::size_t mark = rest.find(mach_o_mark); mark != rest.npos) {
      const std::string_view name = rest.substr(mark + mach_o_mark.size());
      if (!name.starts_with("ltmp")) mach_o_functions_[std::string(address)] = name;
    }
  }

  FusedSearch search;
  std::uint64_t undecoded_count = 0;
  std::string_view llvm_option;  ///< That may decode them.

 private:
  // GNU heads a member with its name alone, and LLVM with "archive(member)".
  void read_heading(std::string_view object, std::string_view format) {
    if (object.starts_with(file_ + '(') && object.ends_with(')')) {
      object = object.substr(file_.size() + 1, object.size() - file_.size() - 2);
    }
    member_ = object == file_ ? "" : object;
    mach_o_functions_.clear();
    set_ = instruction_set_of(format);
    if (set_ == nullptr)
      search.why_incomplete = formatted("no fused instruction of {} is known", format);
  }

  void read_label(std::string_view address, std::string_view label) {
    // These mark places inside a function.
    if (label.starts_with(".L") || label.starts_with('$')) return;
    // In Mach-O, the section's own label hides the name of its first function.
    const auto hidden = mach_o_functions_.find(std::string(address));
    function_ =
        hidden != mach_o_functions_.end() ? hidden->second : label.substr(0, label.find("@@"));
    is_reported_ = false;
  }

  void read_instruction(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    if (set_ == nullptr || text.empty()) return;
    // GNU prints x86 prefixes, which an assembler may add as padding, as words of their own.
    while (any_word_of("cs ds es ss fs gs addr32 {evex} {vex}", [&](std::string_view prefix) {
      return text.starts_with(prefix) && text.find_first_of(" \t") == prefix.size();
    })) {
      text.remove_prefix(text.find_first_of(" \t") + 1);
    }
    const std::string_view mnemonic = text.substr(0, text.find_first_of(" \t"));
    // GNU's mark on s390x is .long, which elsewhere is a constant among the code.
    if (any_word_of(undecoded_marks, [&](std::string_view mark) { return mnemonic == mark; }) ||
        (mnemonic == ".long" && set_->formats == "s390") || text.find("<UNDEFINED>") != text.npos) {
      ++undecoded_count;
      llvm_option = set_->llvm_option;
      return;
    }
    ++search.instruction_count;
    if (is_reported_ || mnemonic.empty() || !is_fused(*set_, mnemonic)) return;
    search.functions.push_back({member_, function_, std::string(mnemonic)});
    is_reported_ = true;
  }

  std::string file_;
  std::string member_;
  const InstructionSet* set_ = nullptr;
  std::map<std::string, std::string> mach_o_functions_;  ///< By address.
  std::string function_;
  bool is_reported_ = false;
};

Disassembly disassemble(CommandLine command, const std::filesystem::path& file) {
  const std::string program = command.front();
  Disassembly disassembly(as_argument(file));
  command.insert(command.end(), {"-d", "-t", "-C", "--no-show-raw-insn", as_argument(file)});
  const Finished finished = run_process({command, {{"LC_ALL", "C"}}, {}});
  std::istringstream lines(finished.output.whole());
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    disassembly.read(line);
  }
  std::string& why = disassembly.search.why_incomplete;
  // Of a member that it cannot read, objdump may only warn.
  if (finished.status != 0 || finished.errors.find("not recognized") != std::string::npos ||
      finished.errors.find("can't disassemble") != std::string::npos) {
    why = formatted("{} cannot disassemble it", program);
  } else if (disassembly.undecoded_count > 0) {
    why = formatted("{} cannot decode {}", program,
                    counted(disassembly.undecoded_count, "instruction"));
  } else if (why.empty() && disassembly.search.instruction_count == 0) {
    why = formatted("{} lists no instruction", program);
  }
  return disassembly;
}

}  // namespace

CommandLine objdump_beside(const CommandLine& nm) {
  // A launcher, such as xcrun, may come first.
  for (std::size_t word = nm.size(); word-- > 0;) {
    std::filesystem::path program = nm[word];
    std::string name = program.filename().string();
    const std::size_t place = name.rfind("nm");
    if (nm[word].starts_with('-') || place == name.npos) continue;
    // gcc-nm-12 wraps binutils' nm, whose name has no version.
    const std::size_t wrapper = name.find("gcc-nm");
    name = wrapper != name.npos ? name.substr(0, wrapper) + "objdump"
                                : name.replace(place, 2, "objdump");
    CommandLine objdump(nm.begin(), nm.begin() + static_cast<std::ptrdiff_t>(word));
    objdump.push_back(program.replace_filename(name).string());
    return objdump;
  }
  return {"objdump"};
}

FusedSearch find_fused(const std::filesystem::path& file, const CommandLine& objdump) {
  try {
    const Disassembly plain = disassemble(objdump, file);
    if (plain.llvm_option.empty()) return plain.search;
    CommandLine widened = objdump;
    widened.emplace_back(plain.llvm_option);
    // GNU's objdump refuses the option, and so lists nothing.
    const FusedSearch second = disassemble(widened, file).search;
    return second.instruction_count > plain.search.instruction_count ? second : plain.search;
  } catch (const Error& error) {
    return {.why_incomplete = error.what()};
  }
}

}  // namespace reprise
