#include <reprise/formats/golden.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/formats/framing.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/to_json.hpp>

#include <set>

namespace reprise {
namespace {

constexpr std::size_t most_listed_fields = 1000;

void each_column(const Sample& sample, std::uint32_t version,
                 FunctionRef<void(const FieldPath&, Hash)> visit) {
  for (std::size_t i = 0; i < sample.fields.paths().size(); ++i) {
    const FieldPath& path = sample.fields.paths()[i];
    if (version > 1 || !path.is_presence()) visit(path, sample.fields.hashes()[i]);
  }
}

void add_ticks_between(const Trace& trace, Golden& golden) {
  constexpr std::size_t most_paths = 20'000;
  FieldHashes running;
  for (std::size_t i = 0; i < trace.samples.size(); ++i) {
    const Sample& sample = trace.samples[i];
    std::uint64_t sum = 0;
    for (std::size_t column = 0; column < sample.between.paths().size(); ++column) {
      const FieldPath& path = sample.between.paths()[column];
      const Hash hash = sample.between.hashes()[column];
      sum += share_of_state_hash(path, hash);
      if (running.size() > most_paths) continue;
      Hash& of_path = running[path];
      of_path = chain(chain(of_path, Hash{sample.tick}), hash);
    }
    golden.checkpoints[i].between = Hash{sum};
    if (sample.thinned) {
      golden.end.thinned = chain(golden.end.thinned.value_or(Hash{}), *sample.thinned);
    }
  }
  if (running.size() <= most_paths) golden.end.between = std::move(running);
}

Golden::Checkpoint read_checkpoint(JsonView line, const Golden& golden) {
  auto checkpoint = from_json<Golden::Checkpoint>(line);
  if (checkpoint.fields.size() != golden.header.fields.size() ||
      checkpoint.draws.size() != golden.header.systems.size()) {
    line.fail("needs a number for each field and each system in the first line");
  }
  if (golden.header.reprise_golden >= 3) line["between"].string();  // Must be there.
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
  return read;
}

}  // namespace

Golden golden_of(const Trace& trace, std::uint32_t version) {
  Golden golden;
  golden.header.reprise_golden = version;
  std::set<std::string> systems;
  for (const Sample& sample : trace.samples) {
    for (const auto& [system, count] : sample.draws) systems.insert(system);
    auto next = golden.end.paths.begin();  // Both are in order, which spares a search.
    each_column(sample, version, [&](const FieldPath& path, Hash hash) {
      next = golden.end.paths.try_emplace(next, path);
      next->second = chain(chain(next->second, Hash{sample.tick}), hash);
      ++next;
    });
  }
  FieldPaths fields;
  for (const auto& [path, hash] : golden.end.paths) fields.insert(fields.end(), path.top_level());
  // Fields named by ids may run to millions, and each would cost room in every checkpoint.
  if (version > 1 && fields.size() > most_listed_fields) fields.clear();
  golden.header.sim = trace.header.sim;
  golden.header.log = trace.header.log;
  golden.header.fields = texts_of({fields.begin(), fields.end()});
  golden.header.systems.assign(systems.begin(), systems.end());

  for (const Sample& sample : trace.samples) {
    const Hash hash = version == 1 ? hash_without_presence(sample) : sample.hash;
    Golden::Checkpoint checkpoint{sample.tick, hash, {}, {}, sample.draw_hash};
    std::map<FieldPath, std::uint64_t> sums;
    each_column(sample, version, [&](const FieldPath& path, Hash column) {
      if (!fields.empty()) sums[path.top_level()] += share_of_state_hash(path, column);
    });
    for (const FieldPath& field : fields) {
      checkpoint.fields.push_back(static_cast<std::uint32_t>(sums[field]));
    }
    for (const std::string& system : systems) {
      checkpoint.draws.push_back(sample.draws.contains(system) ? sample.draws.at(system) : 0);
    }
    golden.checkpoints.push_back(std::move(checkpoint));
  }
  if (version >= 3) add_ticks_between(trace, golden);
  golden.end.checkpoints = golden.checkpoints.size();
  golden.end.refused = trace.end.refused;
  return golden;
}

std::string to_text(const Golden& golden) {
  Json header = to_json(golden.header);
  if (!golden.header.assets) header.take("assets");
  std::string text = framed_line(header);
  for (const Golden::Checkpoint& checkpoint : golden.checkpoints) {
    text += framed_line(to_json(checkpoint));
  }
  text += framed_end_line(to_json(golden.end));
  if (text.size() <= size_limit(FileKind::golden)) return text;
  throw Error(formatted(
      "the state has {} field paths, which makes its golden larger than the limit of {} MiB; visit "
      "things that have ids as a list, and not as a field for each",
      golden.end.paths.size(), size_limit(FileKind::golden) / limits::mebibyte));
}

Golden parse_golden(std::string_view text, std::string_view file) {
  Golden golden;
  parse_framed(
      {StoredText::borrowing(text), std::string(file)}, "golden",
      [&](JsonView header) {
        expect_format(header, "golden", format_version(FileKind::golden));
        golden.header = from_json<Golden::Header>(header);
      },
      [&](Json&& line) { golden.checkpoints.push_back(read_checkpoint(line, golden)); },
      [&](JsonView end) { golden.end = read_golden_end(end, golden); });
  return golden;
}

Golden read_golden(const std::filesystem::path& file) {
  return parse_golden(read_file(file, FileKind::golden), file.string());
}

}  // namespace reprise
