#include <reprise/checks/table.hpp>

namespace reprise {
namespace {

class ClockCheck final : public DisturbanceCheck {
 public:
  std::string_view name() const override { return "clock"; }
  std::string_view description() const override { return "with a clock that is a year ahead and runs fast"; }
  std::string_view why_ineffective() const override { return "it is not built yet"; }

  bool apply() const override { return false; }
};

}  // namespace

const Check& clock_check() {
  static const ClockCheck check;
  return check;
}

}  // namespace reprise
