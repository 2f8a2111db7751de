#include <reprise/state/element_names.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/hash.hpp>
#include <reprise/base/text.hpp>

#include <map>

namespace reprise {

ElementNames::ElementNames(std::vector<std::string> names) {
  if (names.empty()) return;
  Hash running{};
  for (const std::string& name : names) running = chain(running, hash_bytes(name));
  digest_ = static_cast<std::uint64_t>(running) | 1;
  names_ = std::make_shared<const std::vector<std::string>>(std::move(names));
}

std::vector<std::size_t> places_among(std::span<const std::string> now, const ElementNames& saved,
                                      std::size_t count) {
  std::map<std::string_view, std::size_t> indices;
  for (const std::string& name : now) indices.emplace(name, indices.size());
  std::vector<std::size_t> places(count);
  std::vector<bool> is_taken(now.size());
  for (std::size_t i = 0; i < count; ++i) {
    if (i < saved.list().size()) {
      const auto found = indices.find(saved.list()[i]);
      places[i] = found != indices.end() ? found->second : now.size();
    } else {
      places[i] = std::min(i, now.size());
    }
    if (places[i] == now.size()) continue;
    if (is_taken[places[i]]) {
      throw Error(formatted("two saved values are for {}", in_quotes(now[places[i]])));
    }
    is_taken[places[i]] = true;
  }
  return places;
}

}  // namespace reprise
