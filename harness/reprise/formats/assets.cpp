#include <reprise/formats/assets.hpp>

#include <reprise/base/files.hpp>
#include <reprise/sim/c_calls.hpp>

namespace reprise {
namespace {

// A process holds one live game, whose C code has no object to ask.
Assets& assets_in_use() {
  static Assets assets;
  return assets;
}

}  // namespace

const char* asset_path(std::string_view name) noexcept {
  const auto found = assets_in_use().find(name);
  return found != assets_in_use().end() ? found->second.c_str() : nullptr;
}

void use_assets(const Assets& assets) {
  // A game may have kept a path from an earlier run of the same log.
  if (assets != assets_in_use()) assets_in_use() = assets;
}

std::map<std::string, Hash> digests_of(const Assets& assets) {
  std::map<std::string, Hash> digests;
  for (const auto& [name, path] : assets)
    digests[name] = hash_content(open_text(path, [](std::string_view) { return UINT64_MAX; }));
  return digests;
}

}  // namespace reprise

const char* reprise_asset_path(const char* name) {
  return reprise::asset_path(reprise::text_from_c(name));
}
