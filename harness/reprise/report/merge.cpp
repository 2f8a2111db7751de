#include <reprise/report/merge.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/format.hpp>
#include <reprise/formats/ticks.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace reprise {
namespace {

Results read_results(const std::string& path) {
  const Json json = parse_json_object(read_file(path, FileKind::results), path);
  const JsonView root = json;
  if (!root.find("reprise_results")) root.fail("not the --json results of a command");
  const std::uint32_t newest = Results{}.reprise_results;
  const bool is_older = root["reprise_results"].integer(1, newest) < newest;
  auto results =
      from_json<Results>(root, is_older ? Missing::keeps_its_default : Missing::is_an_error);
  if (!results.is_finished)
    throw Error(formatted("{}: the command that wrote it did not finish", path));
  results.reprise_results = Results{}.reprise_results;
  if (results.shard.number == 0 || results.shard.number > results.shard.count) {
    root["shard"].fail("the number must be from 1 to the count");
  }
  return results;
}

// Shards of a matrix each hold some of a log's checks.
void add_verdict(Verdict verdict, Results& merged, std::map<std::string, std::size_t>& places) {
  const auto [place, is_new] = places.try_emplace(verdict.log, merged.verdicts.size());
  if (is_new) return merged.verdicts.push_back(std::move(verdict));
  Verdict& whole = merged.verdicts[place->second];
  whole.checks.insert(whole.checks.end(), verdict.checks.begin(), verdict.checks.end());
  whole.builds.merge(verdict.builds);
  for (const auto& [name, has_shown] : verdict.known_failures)
    whole.known_failures[name] |= has_shown;
  if (whole.error.empty()) whole.error = verdict.error;
  if (whole.hash && verdict.hash && whole.hash != verdict.hash) {
    whole.checks.push_back(
        {"shards", Outcome::failed, 1, "two shards end in different hashes", {}});
  }
}

void add_missing_shards(Results& merged, const std::set<std::uint64_t>& present) {
  if (present.size() == merged.shard.count) return;
  Ranges missing;
  std::uint64_t next = 1;
  for (const std::uint64_t number : present) {
    if (number > next) missing.add(next, number - 1);
    next = number + 1;
  }
  if (next <= merged.shard.count) missing.add(next, merged.shard.count);
  Verdict& verdict = merged.verdicts.emplace_back();
  verdict.log = "the job";
  verdict.checks.push_back(
      {"shards",
       Outcome::failed,
       0,
       formatted("missing shard {} of {}", to_string(missing), merged.shard.count),
       {}});
}

}  // namespace

Results merge_results(std::span<const std::string> files, bool accepts_mixed_builds) {
  REPRISE_ASSERT(!files.empty());
  std::optional<Results> merged;
  std::set<std::uint64_t> present;
  std::map<std::string, std::size_t> places;
  for (const std::string& file : files) {
    Results part = read_results(file);
    std::vector<Verdict> verdicts = std::exchange(part.verdicts, {});
    if (!merged) merged = part;
    if (part.command != merged->command || part.job != merged->job ||
        part.shard.count != merged->shard.count) {
      throw Error(
          formatted("{}: not a shard of the same job as {}: the command, its checks, logs or "
                    "goldens, or the count of shards differ",
                    file, files.front()));
    }
    if (part.program != merged->program && !accepts_mixed_builds) {
      throw Error(
          formatted("{}: another program ran it than {}; if that is a build of the same source, "
                    "add --mixed-builds",
                    file, files.front()));
    }
    if (!present.insert(part.shard.number).second) {
      throw Error(formatted("{}: shard {} was given twice", file, to_string(part.shard)));
    }
    for (Verdict& verdict : verdicts) add_verdict(std::move(verdict), *merged, places);
  }
  add_missing_shards(*merged, present);
  if (merged->verdicts.empty()) throw nothing_compared("the shards hold no results");
  merged->shard = {};
  return std::move(*merged);
}

}  // namespace reprise
