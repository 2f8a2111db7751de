#include <reprise/replay/golden.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/json_parse.hpp>
#include <reprise/state/to_json.hpp>
#include <reprise/trace/ticks.hpp>

#include <set>

namespace reprise {
namespace {

Golden::Header read_golden_header(JsonView line) {
  if (!line.find("reprise_golden")) {
    line.fail("not a golden: the key \"reprise_golden\" is missing");
  }
  if (line["reprise_golden"].natural() != Golden::Header{}.reprise_golden) {
    line["reprise_golden"].fail("this version of the golden format needs a later Reprise");
  }
  return from_json<Golden::Header>(line);
}

Golden::Checkpoint read_checkpoint(JsonView line, const Golden& golden) {
  auto checkpoint = from_json<Golden::Checkpoint>(line);
  if (checkpoint.fields.size() != golden.header.fields.size() ||
      checkpoint.draws.size() != golden.header.systems.size()) {
    line.fail("needs a number for each field and each system in the first line");
  }
  if (!golden.checkpoints.empty() && checkpoint.tick <= golden.checkpoints.back().tick) {
    line["tick"].fail("ticks must ascend");
  }
  return checkpoint;
}

Golden::End read_golden_end(JsonView end, const Golden& golden) {
  auto read = from_json<Golden::End>(end);
  if (read.checkpoints != golden.checkpoints.size() || read.checkpoints == 0) {
    end.fail(formatted("the golden is cut: it should have {} checkpoints, and has {}",
                       read.checkpoints, golden.checkpoints.size()));
  }
  try {
    Ranges::parse(read.refused);
  } catch (const Error& error) {
    end["refused"].fail(error.what());
  }
  return read;
}

}  // namespace

std::string top_level_of(std::string_view path) {
  const std::size_t end = path.starts_with("[\"") ? path.find("\"]") : 1;
  return std::string(path.substr(0, path.find_first_of(".[", end)));
}

Golden golden_of(const Trace& trace) {
  Golden golden;
  std::set<std::string> fields;
  std::set<std::string> systems;
  for (const Sample& sample : trace.samples) {
    for (const auto& [system, count] : sample.draws) systems.insert(system);
    for (const auto& [path, hash] : sample.fields) {
      fields.insert(top_level_of(path));
      Hash& running = golden.end.paths[path];
      running = chain(chain(running, Hash{sample.tick}), hash);
    }
  }
  golden.header.sim = trace.header.sim;
  golden.header.log = trace.header.log;
  golden.header.fields.assign(fields.begin(), fields.end());
  golden.header.systems.assign(systems.begin(), systems.end());

  for (const Sample& sample : trace.samples) {
    Golden::Checkpoint checkpoint{sample.tick, sample.hash, {}, {}, sample.draw_hash};
    std::map<std::string, std::uint64_t> sums;
    for (const auto& [path, hash] : sample.fields) {
      sums[top_level_of(path)] += share_of_state_hash(path, hash);
    }
    for (const std::string& field : fields) {
      checkpoint.fields.push_back(static_cast<std::uint32_t>(sums[field]));
    }
    for (const std::string& system : systems) {
      checkpoint.draws.push_back(sample.draws.contains(system) ? sample.draws.at(system) : 0);
    }
    golden.checkpoints.push_back(std::move(checkpoint));
  }
  golden.end.checkpoints = golden.checkpoints.size();
  golden.end.refused = trace.end.refused;
  return golden;
}

std::string to_text(const Golden& golden) {
  std::string text = to_text(to_json(golden.header)) + '\n';
  for (const Golden::Checkpoint& checkpoint : golden.checkpoints) {
    text += to_text(to_json(checkpoint)) + '\n';
  }
  return text + "{\"end\":" + to_text(to_json(golden.end)) + "}\n";
}

Golden parse_golden(std::string_view text, std::string_view file) {
  Golden golden;
  bool has_header = false;
  bool has_end = false;
  parse_json_lines(text, file, [&](Json&& json) {
    const JsonView line = json;
    if (has_end) line.fail("there is more after the end of the golden");
    if (!std::exchange(has_header, true)) {
      golden.header = read_golden_header(line);
    } else if (const std::optional<JsonView> end = line.find("end")) {
      line.allow_keys({"end"});
      golden.end = read_golden_end(*end, golden);
      has_end = true;
    } else {
      golden.checkpoints.push_back(read_checkpoint(line, golden));
    }
  });
  if (!has_end) throw Error(formatted("{}: the golden is cut short: it has no end line", file));
  return golden;
}

}  // namespace reprise
