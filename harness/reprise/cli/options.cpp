#include <reprise/cli/options.hpp>

namespace reprise {

Option log_argument(std::string& log) {
  return text_option("LOG", "", "A NAME.replay.jsonl", log).required();
}

Option paths_argument(std::vector<std::string>& paths) {
  return list_option("PATH", "", "Logs, or folders to search for *.replay.jsonl", paths);
}

Option shard_option(std::optional<Shard>& shard) {
  return parsed_option("--shard", "K/N", "Do only part K of N; `merge` joins the parts' --json",
                       shard);
}

Options comparing_options(LocateOptions& options) {
  return {
      list_option("--on", "FIELD", "Compare only this field, or \"draws\"", options.compare.on),
      {"--every-tick", "", "Hash every tick, however large the state",
       [&options](const std::string&) { options.request.hash_ticks = Ranges::all(); },
       [&options] { return std::vector<std::string>(options.request.hash_ticks ? 1 : 0); }},
      timeout_option(options.request.timeout_seconds),
  };
}

Option assets_option(std::vector<std::string>& assets) {
  return list_option("--asset", "NAME=FILE",
                     "Name a binary file that the game reads; the golden holds its digest", assets);
}

}  // namespace reprise
