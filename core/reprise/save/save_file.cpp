#include <reprise/save/save_file.hpp>

#include <reprise/base/file_kind.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/json/builder.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/hash.hpp>

namespace reprise {
namespace {

template <class Read>
auto as_load_errors(Read read) {
  try {
    return read();
  } catch (const LoadError&) {
    throw;
  } catch (const DiskError& error) {
    throw LoadError(LoadFault::unreadable, error.what());
  } catch (const Error& error) {
    throw LoadError(LoadFault::malformed, error.what());
  }
}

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

constexpr std::array<std::string_view, 8> envelope_keys{
    "reprise_save", "sim", "version", "tick", "seed", "config", "checksum", "state"};

// The state's text, if it runs on to the file's last brace. Otherwise reading it will show that.
std::optional<JsonText> up_to_last_brace(JsonText rest) {
  const std::uint64_t tail_start = rest.text.size() - std::min<std::uint64_t>(rest.text.size(), 64);
  const std::string tail = rest.text.part(tail_start).whole();
  const std::size_t last = tail.find_last_not_of(" \t\r\n");
  if (last == std::string::npos || tail[last] != '}') return std::nullopt;
  rest.text = rest.text.part(0, tail_start + last);
  return rest;
}

/// A save's file with its state left as text, and a null in its place in the tree.
struct SplitSave {
  Json envelope;
  JsonText state;
  std::optional<Hash> state_digest;  // Empty if the state was not read.
};

SplitSave split_save(const StoredText& text, std::string_view file, Checksum checksum) {
  SplitSave split;
  JsonReader reader({text, std::string(file)});
  if (reader.peek() != JsonKind::object) {
    split.envelope = parse_json_object(text.whole(), file);  // It says what is wrong.
  }
  JsonBuilder envelope{std::string(file)};
  envelope.set_line(reader.line());
  envelope.open_object();
  reader.open();
  bool has_skipped_the_state = false;
  for (std::size_t count = 1; !has_skipped_the_state && reader.next_key(); ++count) {
    envelope.key(reader.key());
    if (reader.key() != "state") {
      envelope.add(read_tree(reader));
      continue;
    }
    const std::optional<JsonText> last_member =
        checksum == Checksum::while_loading && count == envelope_keys.size()
            ? up_to_last_brace(reader.rest())
            : std::nullopt;
    has_skipped_the_state = last_member.has_value();
    JsonDigest digest;
    split.state = last_member ? *last_member : reader.take_text(&digest);
    if (!last_member) split.state_digest = digest.result();
    envelope.set_line(split.state.first_line);
    envelope.scalar({});
  }
  if (!has_skipped_the_state) reader.expect_end();
  envelope.close_object();
  split.envelope = envelope.take();
  return split;
}

SaveFile read_envelope(SplitSave split, std::string_view file) {
  const JsonView root = split.envelope;
  const std::uint32_t envelope_version = format_version(FileKind::save);
  if (!root.find("reprise_save")) root.fail("not a save: the key \"reprise_save\" is missing");
  if (const std::uint64_t format = root["reprise_save"].natural(); format > envelope_version) {
    throw LoadError(LoadFault::newer_version,
                    formatted("{}: save format {} needs a later Reprise", file, format));
  }
  root["reprise_save"].integer(1, envelope_version);
  root.allow_keys(envelope_keys);
  SaveFile save;
  save.file = file;
  save.sim = root["sim"].string();
  save.version = static_cast<std::uint32_t>(root["version"].integer(1, UINT32_MAX));
  save.tick = root["tick"].natural(limits::ticks);
  save.seed = root["seed"].natural();
  read_json(root["config"], save.config);
  const auto check = [stored = from_json<Hash>(root["checksum"]),
                      of_envelope = digest(envelope_of(save)), name = save.file](Hash of_state) {
    if (stored == chain(of_envelope, of_state)) return;
    throw LoadError(LoadFault::corrupt,
                    formatted("{}: the checksum does not match the contents", name));
  };
  root["state"];  // Must be there.
  if (split.state_digest) check(*split.state_digest);
  save.state = split.state_digest ? SavedState::of_text(split.state, *split.state_digest)
                                  : SavedState::of_unchecked_text(split.state, check);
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
  return chain(digest(envelope_of(save)), save.state.digest());
}

void SaveFile::operator()(ByteSink sink) const {
  Json envelope = envelope_of(*this);
  envelope.set("checksum", to_string(checksum_of(*this)));
  std::string head = to_text(envelope);
  head.pop_back();  // The state goes inside the same braces, on a line of its own.
  sink(head + ",\n\"state\":");
  state(sink);
  sink("}\n");
}

std::string encode_save(const SaveFile& save) { return Content(save).whole(); }

SaveFile decode_save(const StoredText& text, std::string_view file, Checksum checksum) {
  return as_load_errors([&] { return read_envelope(split_save(text, file, checksum), file); });
}

void complete_check(const SaveFile& save) {
  as_load_errors([&] { save.state.check(); });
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
  if (save.version == version) return;
  Json state = as_load_errors([&] { return save.state.tree(); });
  for (const Migration& step : migrations.last(version - save.version)) {
    try {
      step(state);
    } catch (const std::exception& error) {
      throw LoadError(LoadFault::migration_failed,
                      formatted("{}: from version {} to {}: {}", save.file, save.version,
                                save.version + 1, error.what()));
    }
    ++save.version;
  }
  save.state = std::move(state);
}

}  // namespace reprise
