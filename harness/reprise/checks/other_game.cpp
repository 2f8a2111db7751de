// `other-game`: a different game, played first in the same process, changes nothing. `repeat`
// cannot see what a process keeps from its first game, since both of its runs would keep the same.
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/checks/table.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {
namespace {

struct NeighbourLog {
  std::string sim;
  Hash config{};
};

using NeighbourLogs = std::map<std::filesystem::path, NeighbourLog>;

// Only their first lines are read. One that is bad is reported when it is verified itself.
NeighbourLogs read_log_headers(const std::filesystem::path& folder) {
  NeighbourLogs logs;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder / ".", error)) {
    const std::filesystem::path name = entry.path().filename();
    if (!name.string().ends_with(log_suffix) || !entry.is_regular_file(error)) continue;
    try {
      const std::string start = read_file_start(entry.path());
      const auto keep = [&](const LogHeader& header, JsonView) {
        if (header.save.empty()) logs[name] = {header.sim, digest(header.config)};
      };
      parse_log(start.substr(0, start.find('\n') + 1), name.string(), keep,
                [](std::uint64_t, JsonView) {});
    } catch (const Error&) {
      continue;
    }
  }
  return logs;
}

// A corpus may have thousands in one folder, so a large folder is read once.
std::shared_ptr<const NeighbourLogs> logs_in(const std::filesystem::path& folder) {
  constexpr std::size_t least_kept = 16;
  static std::mutex mutex;
  static std::map<std::filesystem::path, std::shared_ptr<const NeighbourLogs>> kept;
  const std::lock_guard lock(mutex);
  if (const auto found = kept.find(folder); found != kept.end()) return found->second;
  auto logs = std::make_shared<const NeighbourLogs>(read_log_headers(folder));
  if (logs->size() >= least_kept) kept[folder] = logs;
  return logs;
}

// The next such log by name, so that a folder's logs between them try all its configs. It does not
// depend on the command line, or a failure would not come again when the log is verified alone.
std::string neighbour_with_other_config(const CheckContext& context) {
  const std::filesystem::path folder = context.log.parent_path();
  const std::shared_ptr<const NeighbourLogs> logs = logs_in(folder);
  const auto own = logs->find(context.log.filename());
  const auto differs = [&](const auto& each) {
    return each.second.sim == context.replay.simulation->name &&
           (own == logs->end() || each.second.config != own->second.config);
  };
  auto found = std::find_if(own, logs->end(), differs);
  if (found == logs->end()) found = std::find_if(logs->begin(), logs->end(), differs);
  return found == logs->end() ? "" : as_argument(folder / found->first);
}

class OtherGameCheck final : public Check {
 public:
  std::string_view name() const override { return "other-game"; }

  std::vector<Trial> trials(const CheckContext& context) const override {
    const OtherGame game{mix_bits(context.replay.seed + 1) >> 33,
                         neighbour_with_other_config(context)};
    const bool has_config = !context.replay.config.is_null();
    const std::string config = !game.config_of.empty() ? " and the config of " + game.config_of
                               : has_config            ? " and the default config"
                                                       : "";
    return {
        Trial{.check = this,
              .name = formatted("after a game with seed {}{}", game.seed, config),
              .setup = {.variation = {.other_game = game}},
              .hint = "something of the earlier game outlives it: a static, a global or a cache",
              .lanes = {ReplayLane::other_machine}}};
  }

  FailureMeaning meaning() const override { return {.relies_on = {&repeat_check()}}; }
};

}  // namespace

const Check& other_game_check() {
  static const OtherGameCheck check;
  return check;
}

}  // namespace reprise
