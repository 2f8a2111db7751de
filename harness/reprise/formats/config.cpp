#include <reprise/formats/config.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/json/view.hpp>

#include <algorithm>

namespace reprise {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view file_key = "$file";

// `Value` is Json or const Json.
template <class Value>
void each_file_reference(Value& value, std::type_identity_t<FunctionRef<void(Value&)>> visit) {
  if (value.find(file_key) != nullptr) {
    visit(value);
  } else if (auto* object = value.if_object()) {
    for (Value& member : object->values()) each_file_reference(member, visit);
  } else if (auto* array = value.if_array()) {
    for (Value& element : *array) each_file_reference(element, visit);
  }
}

Json setting_value(std::string_view text, const fs::path& folder) {
  if (text.starts_with('@')) {
    Json reference;
    reference.set(file_key, path_from(folder, text.substr(1)));
    return reference;
  }
  try {
    return parse_json(text, "--set");
  } catch (const Error&) {
    if (text.starts_with('{') || text.starts_with('[') || !is_utf8(text)) throw;
    return text;
  }
}

}  // namespace

bool names_a_file(const Json& config) {
  bool found = false;
  each_file_reference(config, [&](const Json&) { found = true; });
  return found;
}

void inline_data_files(Json& config, const fs::path& folder) {
  each_file_reference(config, [&](Json& value) {
    const JsonView reference = JsonView(config).view_of(value);
    reference.allow_keys({file_key});
    const fs::path path = folder / reference[file_key].string();
    std::error_code error;
    if (!fs::is_regular_file(path, error)) {
      reference.fail(formatted("there is no file {}", in_quotes(path.string())));
    }
    value = parse_json_object(read_file(path, limits::data_file_bytes), path.string(),
                              JsonSyntax::hand_written);
  });
}

LogHeader moved_header(LogHeader header, const fs::path& from, const std::optional<fs::path>& to) {
  const auto moved = [&](const std::string& path) {
    return to ? path_from(*to, from / path)
              : fs::weakly_canonical(fs::absolute(from / path)).generic_string();
  };
  if (!header.save.empty()) header.save = moved(header.save);
  for (auto& [name, path] : header.assets) path = moved(path);
  each_file_reference(header.config, [&](Json& value) {
    value.set(file_key, moved(JsonView(value)[file_key].string()));
  });
  return header;
}

void apply_settings(Json& config, std::span<const std::string> settings, const fs::path& folder) {
  for (const std::string_view setting : settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos || equals == 0) {
      throw Error(formatted("--set: expected KEY=VALUE, found {}", in_quotes(setting)));
    }
    Json* target = &config;
    for (std::string_view keys = setting.substr(0, equals); !keys.empty();) {
      const std::string_view key = keys.substr(0, keys.find('.'));
      keys.remove_prefix(std::min(keys.size(), key.size() + 1));
      target = target->find(key) != nullptr ? target->find(key) : &target->set(key, {});
    }
    *target = setting_value(setting.substr(equals + 1), folder);
  }
}

void add_assets(LogHeader& header, std::span<const std::string> assets, const fs::path& folder) {
  for (const std::string& asset : assets) {
    const std::size_t equals = asset.find('=');
    if (equals == std::string::npos || equals == 0 || !is_utf8(asset)) {
      throw Error(formatted("--asset: expected NAME=FILE, found {}", in_quotes(asset)));
    }
    const fs::path file = asset.substr(equals + 1);
    header.assets[asset.substr(0, equals)] =
        file.is_absolute() ? file.generic_string() : path_from(folder, file);
  }
}

std::string path_from(const fs::path& folder, const fs::path& target) {
  return fs::proximate(fs::absolute(target), fs::absolute(folder / ".")).generic_string();
}

}  // namespace reprise
