#include <reprise/run/replay.hpp>

#include <reprise/base/file_kind.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/formats/config.hpp>
#include <reprise/save/restore.hpp>

#include <algorithm>

namespace reprise {

Replay Replay::begin(const Simulation& simulation, const LogHeader& header,
                     const std::filesystem::path& path) {
  Replay replay;
  replay.path = path;
  replay.simulation = &simulation;
  replay.inputs = simulation.make_input_list();
  for (const auto& [name, file] : header.assets) {
    const std::filesystem::path asset = std::filesystem::absolute(path.parent_path() / file);
    if (std::error_code error; !std::filesystem::is_regular_file(asset, error)) {
      throw Error(formatted("{}: its asset {}: there is no file {}", path.string(), in_quotes(name),
                            asset.string()));
    }
    replay.assets[name] = asset.string();
  }
  if (header.save.empty()) {
    replay.seed = header.seed;
    replay.config = header.config;
    inline_data_files(replay.config, path.parent_path());
    const Json& stated = replay.config.is_null() ? Json::object() : replay.config;
    replay.contents = chain(Hash{replay.seed}, reprise::digest(stated));
  } else {
    const std::filesystem::path save = path.parent_path() / header.save;
    // A log may come from anyone, and reading a pipe or a device might never end.
    if (std::error_code error; std::filesystem::is_other(save, error)) {
      throw Error(formatted("{}: its save, {}, is not a file", path.string(), save.string()));
    }
    replay.start = read_save_file(save);
    replay.seed = replay.start->seed;
    replay.config = replay.start->config;
    replay.contents = checksum_of(*replay.start);
  }
  replay.contents = chain(replay.contents, hash_bytes(header.sim));
  replay.last_tick = header.ticks.value_or(replay.first_tick());
  if (replay.last_tick < replay.first_tick()) {
    throw Error(formatted("{}: the last tick, {}, is before that of the save, {}", path.string(),
                          replay.last_tick, replay.first_tick()));
  }
  return replay;
}

void Replay::add_input(std::uint64_t tick, JsonView input) {
  if (tick <= first_tick()) {
    input.fail(formatted("tick {} is not after that of the save, {}", tick, first_tick()));
  }
  inputs->add(input);
  timings.push_back({tick, input.json().line()});
  contents = chain(chain(contents, Hash{tick}), reprise::digest(input.json()));
}

Replay parse_replay(Simulations simulations, std::string_view text,
                    const std::filesystem::path& path) {
  Replay replay;
  const LogEnd end = parse_log(
      text, path.string(),
      [&](const LogHeader& header, JsonView line) {
        const Simulation* simulation = nullptr;
        try {
          simulation = &find_simulation(simulations, header.sim);
        } catch (const Error& error) {
          line["sim"].fail(error.what());
        }
        replay = Replay::begin(*simulation, header, path);
      },
      [&](std::uint64_t tick, JsonView input) { replay.add_input(tick, input); });
  replay.last_tick = std::max(end.last_tick, replay.first_tick());
  replay.was_cut = end.was_cut;
  return replay;
}

Replay read_replay(Simulations simulations, const std::filesystem::path& path) {
  return parse_replay(simulations, read_file(path, FileKind::log), path);
}

std::string cut_log_notice(const Replay& replay) {
  return formatted("the recording was cut off; it replays up to its last whole line, tick {}",
                   replay.last_tick);
}

void change_config(Replay& replay, std::span<const std::string> settings) {
  if (settings.empty()) return;
  Json& config = replay.start ? replay.start->config : replay.config;
  apply_settings(config, settings, {});
  inline_data_files(config, {});
}

}  // namespace reprise
