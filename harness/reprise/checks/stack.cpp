// `stack-fill`: no variable on the stack is read before it is set.
#include <reprise/checks/table.hpp>
#include <reprise/platform/stack_fill.hpp>
#include <reprise/run/take_trace.hpp>

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {
namespace {

constexpr unsigned char stack_fill_byte = 0x5a;

unsigned char read_unset_byte() {
  std::array<unsigned char, 256> unset;
  const unsigned char* volatile bytes = unset.data();  // So that the read is not optimised out.
  return bytes[unset.size() / 2];
}

class StackFillCheck final : public DisturbanceCheck {
 public:
  std::string_view name() const override { return "stack-fill"; }
  std::string_view description() const override {
    return "with the unused stack filled differently";
  }
  std::string_view why_ineffective() const override {
    return "this program does not keep its variables on the stack";
  }

  void prepare(ChildSetup& setup) const override {
    setup.variables[stack_fill_variable] = std::to_string(stack_fill_byte);
  }
  void hold_steady(ChildSetup& setup) const override { setup.variables[stack_fill_variable] = "0"; }

  // The runner does the filling. A sanitizer may move variables elsewhere.
  bool apply() const override {
    unsigned char (*volatile read)() = read_unset_byte;
    fill_stack(stack_fill_byte, 4096);
    return read() == stack_fill_byte;
  }

  FailureMeaning meaning() const override { return {.is_cured_by_holding_steady = true}; }
};

}  // namespace

const Check& stack_fill_check() {
  static const StackFillCheck check;
  return check;
}

}  // namespace reprise
