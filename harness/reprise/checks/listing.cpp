#include <reprise/checks/table.hpp>

namespace reprise {
namespace {

class ListingCheck final : public DisturbanceCheck {
 public:
  std::string_view name() const override { return "listing"; }
  std::string_view description() const override { return "with folders listed in reverse"; }
  std::string_view why_ineffective() const override { return "it is not built yet"; }

  bool apply() const override { return false; }
};

}  // namespace

const Check& listing_check() {
  static const ListingCheck check;
  return check;
}

}  // namespace reprise
