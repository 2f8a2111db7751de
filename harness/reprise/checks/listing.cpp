// `listing`: the result is the same when each folder is listed in the opposite order, as another
// file system may list it.
#include <preload/switches.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/platform/temporary_folder.hpp>
#include <reprise/run/preload.hpp>

#include <cstdlib>
#include <filesystem>
#include <string_view>

namespace reprise {
namespace {

// Carries the file that the parent lists first in a folder of two.
constexpr const char* listing_canary_variable = "REPRISE_LISTING_CANARY";

// Empty if the folder cannot be listed.
std::filesystem::path first_listed(const std::filesystem::path& folder) {
  std::error_code error;
  const std::filesystem::directory_iterator entries(folder, error);
  return entries != std::filesystem::directory_iterator() ? entries->path() : "";
}

struct ListingCanary {
  ListingCanary() {
    for (const char* name : {"a", "b"}) folder.write(name, "");
    first = first_listed(folder.path());
  }
  TemporaryFolder folder;
  std::filesystem::path first;
};

class ListingCheck final : public DisturbanceCheck {
 public:
  std::string_view name() const override { return "listing"; }
  std::string_view description() const override { return "with folders listed in reverse"; }
  std::string_view why_ineffective() const override { return why_not_preloaded(); }

  void prepare(ChildSetup& setup) const override {
    static const ListingCanary canary;
    setup.variables[listing_canary_variable] = canary.first.string();
    switch_on(setup, preload::reverse_listings_variable);
  }

  bool apply() const override {
    const char* usual = std::getenv(listing_canary_variable);
    if (usual == nullptr) return false;
    const std::filesystem::path first = first_listed(std::filesystem::path(usual).parent_path());
    return !first.empty() && first != usual;
  }
};

}  // namespace

const Check& listing_check() {
  static const ListingCheck check;
  return check;
}

}  // namespace reprise
