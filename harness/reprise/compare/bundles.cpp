#include <reprise/compare/bundles.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/compare/stray_draws.hpp>
#include <reprise/formats/config.hpp>

#include <algorithm>

namespace reprise {
namespace {

bool is_hashed(const Sample& sample) { return sample.hash != Hash{}; }

bool names_systems(const Trace& trace) {
  return std::any_of(trace.samples.begin(), trace.samples.end(), [](const Sample& sample) {
    return std::any_of(sample.steps.begin(), sample.steps.end(),
                       [](const Step& step) { return step.system.is_system(); });
  });
}

// Makes a tick one step, to compare it with a side that names no systems.
void join_steps(Sample& sample) {
  Step whole{.system = StepName::of(StepKind::tick), .draw_hash = sample.draw_hash};
  DrawList& all = whole.draws;
  std::vector<Step> joined;
  for (const Step& step : sample.steps) {
    if (step.system.kind == StepKind::frame) {
      joined.push_back({.system = step.system, .draws = step.draws});
      continue;
    }
    const DrawList& part = step.draws;
    const auto sites_before = static_cast<std::uint32_t>(all.sites.size());
    for (const std::uint32_t site : part.site) all.site.push_back(sites_before + site);
    all.sites.insert(all.sites.end(), part.sites.begin(), part.sites.end());
    all.stream.insert(all.stream.end(), part.stream.begin(), part.stream.end());
    all.value.insert(all.value.end(), part.value.begin(), part.value.end());
  }
  joined.push_back(std::move(whole));
  sample.steps = std::move(joined);
  sample.draws.clear();
}

// Two recorders may hash different ticks. Drop what only one of them recorded, so that it is not
// reported as a divergence.
void drop_unshared_detail(TracePair& traces, bool both_hash_systems) {
  const bool both_name_systems = names_systems(traces.a) && names_systems(traces.b);
  for (Sample& a : traces.a.samples) {
    auto* b = const_cast<Sample*>(traces.b.find(a.tick));
    if (b == nullptr) continue;
    const bool both_hashed = is_hashed(a) && is_hashed(*b);
    const bool both_drew = a.since == b->since && a.since != a.tick;
    for (Sample* sample : {&a, b}) {
      if (!both_hashed) {
        sample->hash = {};
        sample->fields = {};
        sample->state = {};
      }
      if (!both_drew) {
        sample->draw_hash = {};
        sample->draws.clear();
        sample->steps.clear();
      } else if (!both_name_systems) {
        join_steps(*sample);
      } else if (!both_hash_systems) {
        for (Step& step : sample->steps) step.changed.clear();
      }
    }
  }
}

// Adds notes on what the bundles cannot show, and widens the interval to the last tick at which
// both were seen to agree.
void qualify(Finding& finding, const TracePair& traces, bool both_hash_systems) {
  std::uint64_t last_hashed = 0;
  const Sample* next_hashed = nullptr;
  for (const Sample& sample : traces.a.samples) {
    if (!is_hashed(sample) || traces.b.find(sample.tick) == nullptr) continue;
    if (sample.tick < finding.tick) last_hashed = sample.tick;
    if (sample.tick >= finding.tick && next_hashed == nullptr) next_hashed = &sample;
  }
  std::vector<std::string>& notes = finding.notes;
  if (finding.paths.empty() && next_hashed != nullptr) {
    const FieldTable& in_b = traces.b.find(next_hashed->tick)->fields;
    if (!next_hashed->fields.empty() && !in_b.empty()) {
      finding.paths =
          texts_of(Comparison({.same_source = true}).differing_paths(next_hashed->fields, in_b));
    }
    if (!finding.paths.empty() && next_hashed->tick != finding.tick) {
      notes.push_back(formatted("the fields are those of tick {}", next_hashed->tick));
    }
  }
  if (finding.system.empty()) {
    finding.since = last_hashed;
  } else if (last_hashed < finding.since) {
    notes.push_back(formatted(
        "the draws part here; the states were last hashed, and the same, at tick {}", last_hashed));
  } else if (!both_hash_systems && finding.system.is_system()) {
    notes.emplace_back("this system is the first whose draws differ; the state may part before it");
  }
  if (finding.paths.empty() && !finding.draw) {
    notes.emplace_back("only hashes go back this far: dump sooner, or give the recorder more ring");
  } else if (finding.fields.empty() && !finding.paths.empty()) {
    notes.emplace_back("the ring holds no state of this tick, so there are no values");
  }
}

Located locate_in_shared_detail(std::string name_a, std::string name_b, TracePair traces,
                                bool both_hash_systems, const LocateOptions& options) {
  drop_unshared_detail(traces, both_hash_systems);
  const Side a{std::move(name_a), {}, false};
  const Side b{std::move(name_b), {}, false};
  Located located = locate(a, b, options, std::move(traces));
  // If the replay stopped before that tick, the finding already has its cause.
  const TracePair& seen = located.first_pass;
  if (located.finding && seen.b.find(located.finding->tick) != nullptr) {
    qualify(*located.finding, seen, both_hash_systems);
    blame_stray_draw(*located.finding, seen);
  }
  return located;
}

std::string side_name(const NamedBundle& named) {
  return formatted("{} ({})", named.path, describe_machine(named.bundle));
}

std::optional<std::string> how_logs_differ(const Bundle& a, const Bundle& b, std::uint64_t until) {
  if (a.header.log.empty() || b.header.log.empty()) return std::nullopt;
  if (a.log.save.empty() && b.log.save.empty() &&
      (a.log.seed != b.log.seed || digest(a.log.config) != digest(b.log.config))) {
    return "the two games started from different seeds or configs";
  }
  const auto shared_part = [&](const Bundle& bundle) {
    const auto after = [&](std::uint64_t tick) {
      return std::partition_point(bundle.inputs.begin(), bundle.inputs.end(),
                                  [&](const LoggedInput& each) { return each.tick <= tick; });
    };
    const std::uint64_t start = std::max(a.first_tick, b.first_tick);
    return std::span(after(start), after(std::max(start, until)));
  };
  const auto in_a = shared_part(a);
  const auto in_b = shared_part(b);
  const auto [x, y] = std::mismatch(
      in_a.begin(), in_a.end(), in_b.begin(), in_b.end(), [](const auto& one, const auto& other) {
        return one.tick == other.tick && digest(one.input) == digest(other.input);
      });
  if (x == in_a.end() && y == in_b.end()) return std::nullopt;
  const auto shown = [](auto at, auto end) {
    return at == end ? "no more" : formatted("{:.80} at tick {}", to_text(at->input), at->tick);
  };
  return formatted("the two games got different inputs: a got {}; b got {}", shown(x, in_a.end()),
                   shown(y, in_b.end()));
}

// Replays the ticks that a bundle has: evenly spaced ones, and then every tick of its ring, which
// is the recorder's buffer of recent ticks.
Trace replay_like(const Trace& recorded, const Side& replay, const TraceRequest& given) {
  const std::vector<Sample>& samples = recorded.samples;
  REPRISE_ASSERT(!samples.empty());
  std::size_t ring = samples.size() - 1;
  while (ring > 0 && samples[ring - 1].tick + 1 == samples[ring].tick) --ring;
  Trace trace;
  if (ring > 0) {
    trace = replay.trace({.from = samples.front().tick,
                          .until = samples[ring - 1].tick,
                          .sampling = AtCheckpoints{ring},
                          .timeout_seconds = given.timeout_seconds});
    if (trace.end.failure) return trace;
  }
  Trace recent = replay.trace({.from = samples[ring].tick,
                               .until = samples.back().tick,
                               .sampling = EveryStep{},
                               .states = given.states,
                               .timeout_seconds = timeout_with_steps(given)});
  recent.samples.insert(recent.samples.begin(), trace.samples.begin(), trace.samples.end());
  return recent;
}

// States are large, so the replay is asked for just the one that a report will show.
void add_state_at_divergence(TracePair& traces, const Side& replay, const LocateOptions& options) {
  const std::optional<Divergence> divergence =
      Comparison(options.compare).first_divergence(traces.a, traces.b);
  if (!divergence) return;
  const Sample* recorded = traces.a.find(divergence->tick);
  auto* replayed = const_cast<Sample*>(traces.b.find(divergence->tick));
  if (recorded == nullptr || replayed == nullptr || recorded->state.empty()) return;
  Trace again = replay.trace({.from = divergence->tick,
                              .until = divergence->tick,
                              .states = States::last,
                              .timeout_seconds = options.request.timeout_seconds});
  if (!again.samples.empty() && again.samples.back().hash == replayed->hash) {
    replayed->state = std::move(again.samples.back().state);
  }
}

}  // namespace

NamedBundle read_bundle(const std::string& path) {
  return {path, parse_bundle({open_text(path, FileKind::bundle), path})};
}

Located locate_in_bundles(const NamedBundle& a, const NamedBundle& b,
                          const LocateOptions& options) {
  const Trace& in_a = a.bundle.trace;
  const Trace& in_b = b.bundle.trace;
  if (in_a.header.sim != in_b.header.sim) {
    throw Error(formatted("a runs {} and b runs {}", in_a.header.sim, in_b.header.sim));
  }
  const bool both_hash_systems = a.bundle.header.hashes_systems && b.bundle.header.hashes_systems;
  Located located =
      locate_in_shared_detail(side_name(a), side_name(b), {in_a, in_b}, both_hash_systems, options);
  const std::uint64_t until = located.finding
                                  ? located.finding->tick
                                  : std::min(in_a.samples.back().tick, in_b.samples.back().tick);
  if (std::optional<std::string> note = how_logs_differ(a.bundle, b.bundle, until)) {
    std::vector<std::string>& notes = located.finding ? located.finding->notes : located.notes;
    notes.insert(notes.begin(), std::move(*note));
  }
  return located;
}

std::filesystem::path unpack_log(const NamedBundle& player, const std::filesystem::path& folder) {
  const Bundle& bundle = player.bundle;
  if (bundle.header.log.empty()) {
    throw Error(formatted("{}: it has no log to replay: {}", player.path, bundle.header.error));
  }
  // A bundle comes from a stranger, so it chooses no file of ours to read or write.
  if (!bundle.log.assets.empty()) throw Error(formatted("{}: its log names files", player.path));
  if (names_a_file(bundle.log.config)) {
    throw Error(formatted("{}: its config names a file; record the data itself", player.path));
  }
  const std::string name =
      formatted("player-{}", to_string(hash_bytes(bundle.header.log + bundle.header.save)));
  LogHeader header = bundle.log;
  header.ticks = std::max(bundle.trace.samples.back().tick,
                          bundle.inputs.empty() ? 0 : bundle.inputs.back().tick);
  std::filesystem::create_directories(folder);
  const auto create = [](const std::filesystem::path& file, std::string_view text) {
    if (create_or_match(file, text)) return;
    throw Error(formatted("{}: not overwritten: it has been edited. Move it away", file.string()));
  };
  if (!header.save.empty()) {
    header.save = name + ".save.json";
    create(folder / header.save, bundle.header.save);
  }
  std::string text = to_line(header);
  for (const LoggedInput& each : bundle.inputs) text += input_line(each.tick, each.input);
  std::filesystem::path log = folder / (name + std::string(log_suffix));
  create(log, text);
  return log;
}

Located locate_in_replay(const NamedBundle& player, const Side& replay,
                         const LocateOptions& options) {
  const bool hashes_systems = player.bundle.header.hashes_systems;
  TracePair traces{player.bundle.trace, replay_like(player.bundle.trace, replay, options.request)};
  drop_unshared_detail(traces, hashes_systems);
  add_state_at_divergence(traces, replay, options);
  std::string name = formatted("a replay by {} ({})", replay.name, traces.b.header.build);
  return locate_in_shared_detail(side_name(player), std::move(name), std::move(traces),
                                 hashes_systems, options);
}

}  // namespace reprise
