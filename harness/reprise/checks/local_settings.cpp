// `local-settings`: what each player sets for themselves, such as whose view is shown, changes
// nothing. The simulation lists those settings.
#include <reprise/checks/table.hpp>
#include <reprise/formats/config.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace reprise {
namespace {

class LocalSettingsCheck final : public Check {
 public:
  std::string_view name() const override { return "local-settings"; }
  FailureMeaning meaning() const override { return {.varies_a_setting = true}; }

  std::string why_skipped(const CheckContext& context) const override {
    if (context.replay.simulation->local_settings.empty()) {
      return "the simulation declares no local_settings";
    }
    return trials(context).empty() ? "the log already has each of them" : "";
  }

  std::vector<Trial> trials(const CheckContext& context) const override {
    const Json& config = context.replay.config;
    std::vector<Trial> trials;
    for (const std::string& setting : context.replay.simulation->local_settings) {
      Json changed = config;
      apply_settings(changed, {&setting, 1}, {});
      if (digest(changed) == digest(config)) continue;
      trials.push_back({.check = this,
                        .name = "with " + setting,
                        .setup = {.variation = {.settings = {setting}}},
                        .hint = "the state depends on a setting that differs between players"});
    }
    return trials;
  }
};

}  // namespace

const Check& local_settings_check() {
  static const LocalSettingsCheck check;
  return check;
}

}  // namespace reprise
