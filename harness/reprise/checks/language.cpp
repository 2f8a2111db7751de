#include <reprise/checks/table.hpp>

namespace reprise {
namespace {

class LanguageCheck final : public DisturbanceCheck {
 public:
  std::string_view name() const override { return "language"; }
  std::string_view description() const override { return "in another language"; }
  std::string_view why_ineffective() const override { return "it is not built yet"; }

  bool apply() const override { return false; }
};

}  // namespace

const Check& language_check() {
  static const LanguageCheck check;
  return check;
}

}  // namespace reprise
