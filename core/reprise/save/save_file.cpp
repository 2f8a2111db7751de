#include <reprise/save/save_file.hpp>

#include <reprise/base/file_kind.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>

namespace reprise {
namespace {

Json envelope_of(const SaveFile& save) {
  Json envelope;
  envelope.set("reprise_save", format_version(FileKind::save));
  envelope.set("sim", save.sim);
  envelope.set("version", save.version);
  envelope.set("tick", save.tick);
  envelope.set("seed", save.seed);
  envelope.set("config", save.config);
  return envelope;
}

SaveFile read_envelope(Json document, std::string_view file) {
  const JsonView root = document;
  const std::uint32_t envelope_version = format_version(FileKind::save);
  if (!root.find("reprise_save")) root.fail("not a save: the key \"reprise_save\" is missing");
  if (const std::uint64_t format = root["reprise_save"].natural(); format > envelope_version) {
    throw LoadError(LoadFault::newer_version,
                    formatted("{}: save format {} needs a later Reprise", file, format));
  }
  root["reprise_save"].integer(1, envelope_version);
  root.allow_keys(
      {"reprise_save", "sim", "version", "tick", "seed", "config", "checksum", "state"});
  SaveFile save;
  save.file = file;
  save.sim = root["sim"].string();
  save.version = static_cast<std::uint32_t>(root["version"].integer(1, UINT32_MAX));
  save.tick = root["tick"].natural(limits::ticks);
  save.seed = root["seed"].natural();
  read_json(root["config"], save.config);
  const auto stored = from_json<Hash>(root["checksum"]);
  root["state"];  // Must be there.
  save.state = document.take("state");
  if (Json::Object* state = save.state.if_object()) state->set_file(std::string(file));
  if (stored != checksum_of(save)) {
    throw LoadError(LoadFault::corrupt,
                    formatted("{}: the checksum does not match the contents", file));
  }
  return save;
}

}  // namespace

std::string_view to_string(LoadFault fault) {
  switch (fault) {
    case LoadFault::unreadable: return "unreadable";
    case LoadFault::malformed: return "malformed";
    case LoadFault::corrupt: return "corrupt";
    case LoadFault::newer_version: return "from a newer version";
    case LoadFault::too_old: return "too old";
    case LoadFault::migration_failed: return "migration failed";
    case LoadFault::invalid: break;
  }
  return "invalid";
}

LoadError::LoadError(LoadFault fault, std::string_view detail)
    : Error(formatted("{} (save: {})", detail, to_string(fault))), fault_(fault) {}

Hash checksum_of(const SaveFile& save) {
  return chain(digest(envelope_of(save)), digest(save.state));
}

std::string encode_save(const SaveFile& save) {
  Json envelope = envelope_of(save);
  envelope.set("checksum", to_string(checksum_of(save)));
  std::string text = to_text(envelope);
  text.pop_back();  // The state goes on a line of its own, without being copied into the envelope.
  text += ",\n\"state\":";
  append_json(text, save.state);
  text += "}\n";
  return text;
}

SaveFile decode_save(std::string_view text, std::string_view file) {
  try {
    return read_envelope(parse_json_object(text, file), file);
  } catch (const LoadError&) {
    throw;
  } catch (const Error& error) {
    throw LoadError(LoadFault::malformed, error.what());
  }
}

void migrate(SaveFile& save, std::uint32_t version, std::span<const Migration> migrations) {
  if (save.version > version) {
    throw LoadError(LoadFault::newer_version,
                    formatted("{}: version {} of {}, and this build reads up to {}", save.file,
                              save.version, save.sim, version));
  }
  if (version - save.version > migrations.size()) {
    throw LoadError(LoadFault::too_old,
                    formatted("{}: version {} of {}, and this build reads from {} on", save.file,
                              save.version, save.sim, version - migrations.size()));
  }
  for (const Migration& step : migrations.last(version - save.version)) {
    try {
      step(save.state);
    } catch (const std::exception& error) {
      throw LoadError(LoadFault::migration_failed,
                      formatted("{}: from version {} to {}: {}", save.file, save.version,
                                save.version + 1, error.what()));
    }
    ++save.version;
  }
}

}  // namespace reprise
