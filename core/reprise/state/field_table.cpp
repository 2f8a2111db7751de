#include <reprise/state/field_table.hpp>

#include <reprise/base/error.hpp>
#include <reprise/state/from_json.hpp>

#include <algorithm>

namespace reprise {

FieldTable::FieldTable(const FieldHashes& fields) : paths_(std::make_shared<Json::Keys>()) {
  for (const auto& [path, hash] : fields) {
    paths_->names.push_back(path);
    hashes_.push_back(hash);
  }
}

FieldTable FieldTable::read(JsonView json) {
  const Json::Object& object = json.object();
  if (!std::is_sorted(object.keys().begin(), object.keys().end())) {
    return FieldTable(from_json<FieldHashes>(json));
  }
  std::vector<Hash> hashes;
  hashes.reserve(object.size());
  for (const Json& value : object.values()) hashes.push_back(read_hash(json.view_of(value)));
  return {object.shared_keys(), std::move(hashes)};
}

Json FieldTable::to_json() const {
  if (empty()) return Json::object();
  Json object = Json::object_with(paths_);
  std::transform(hashes_.begin(), hashes_.end(), object.if_object()->values().begin(),
                 [](Hash hash) { return Json(to_string(hash)); });
  return object;
}

std::span<const std::string> FieldTable::paths() const {
  return empty() ? std::span<const std::string>() : paths_->names;
}

FieldHashes FieldTable::by_path() const {
  FieldHashes fields;
  for (std::size_t i = 0; i < hashes_.size(); ++i) {
    fields.emplace_hint(fields.end(), paths_->names[i], hashes_[i]);
  }
  return fields;
}

bool FieldTable::has_paths_of(const FieldTable& other) const {
  const std::span<const std::string> own = paths();
  return paths_ == other.paths_ ||
         std::equal(own.begin(), own.end(), other.paths().begin(), other.paths().end());
}

void FieldTable::chain_with(const FieldTable& next) {
  if (empty()) *this = {next.paths_, std::vector<Hash>(next.hashes_.size())};
  if (has_paths_of(next)) {
    std::transform(hashes_.begin(), hashes_.end(), next.hashes_.begin(), hashes_.begin(), chain);
    return;
  }
  FieldHashes running = by_path();
  for (const auto& [path, hash] : next.by_path()) running[path] = chain(running[path], hash);
  *this = FieldTable(running);
}

}  // namespace reprise
