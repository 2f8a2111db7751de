// `reload`: a game that is saved, and loaded into a new object, goes on as if it had not been.
#include <reprise/checks/table.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace reprise {
namespace {

class ReloadCheck final : public Check {
 public:
  std::string_view name() const override { return "reload"; }

  std::string why_skipped(const CheckContext& context) const override {
    const Replay& replay = context.replay;
    if (!replay.simulation->has_save) return "the simulation has no save";
    return replay.last_tick == replay.first_tick() ? "the log has no ticks" : "";
  }

  std::vector<Trial> trials(const CheckContext& context) const override {
    const Ranges& ticks = context.reload_ticks;
    return {Trial{
        this, "with a save and load after ticks " + to_string(ticks), {.run = {.reloads = ticks}}}};
  }
};

}  // namespace

const Check& reload_check() {
  static const ReloadCheck check;
  return check;
}

}  // namespace reprise
