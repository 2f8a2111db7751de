#include <reprise/state/field_table.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/state/from_json.hpp>

#include <algorithm>

namespace reprise {

FieldTable::FieldTable(const FieldHashes& fields) {
  auto paths = std::make_shared<std::vector<FieldPath>>();
  for (const auto& [path, hash] : fields) {
    paths->push_back(path);
    hashes_.push_back(hash);
  }
  paths_ = std::move(paths);
}

FieldTable::FieldTable(SharedPaths paths, std::vector<Hash> hashes)
    : paths_(std::move(paths)), hashes_(std::move(hashes)) {
  REPRISE_ASSERT(hashes_.size() == (paths_ ? paths_->size() : 0));
}

FieldTable FieldTable::read(JsonView json, const FieldTable& like) {
  const Json::Object& object = json.object();
  const auto is_spelt = [](const std::string& key, const FieldPath& path) {
    return key == path.text();
  };
  if (!std::equal(object.keys().begin(), object.keys().end(), like.paths().begin(),
                  like.paths().end(), is_spelt)) {
    return FieldTable(from_json<FieldHashes>(json));
  }
  std::vector<Hash> hashes;
  hashes.reserve(object.size());
  for (const Json& value : object.values()) {
    const std::string& digits = json.view_of(value).string();
    try {
      hashes.push_back(parse_hash(digits));
    } catch (const Error& error) {
      json.view_of(value).fail(error.what());
    }
  }
  return {like.paths_, std::move(hashes)};
}

void FieldTable::write(JsonSink& sink) const {
  sink.open_object();
  for (std::size_t i = 0; i < hashes_.size(); ++i) {
    sink.key((*paths_)[i].text());
    sink.string(to_string(hashes_[i]));
  }
  sink.close_object();
}

std::span<const FieldPath> FieldTable::paths() const {
  return empty() ? std::span<const FieldPath>() : *paths_;
}

FieldHashes FieldTable::by_path() const {
  FieldHashes fields;
  for (std::size_t i = 0; i < hashes_.size(); ++i) {
    fields.emplace_hint(fields.end(), (*paths_)[i], hashes_[i]);
  }
  return fields;
}

bool FieldTable::has_paths_of(const FieldTable& other) const {
  const std::span<const FieldPath> own = paths();
  return paths_ == other.paths_ ||
         std::equal(own.begin(), own.end(), other.paths().begin(), other.paths().end());
}

}  // namespace reprise
