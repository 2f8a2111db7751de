#include <reprise/origin/changed_code.hpp>

#include <algorithm>

namespace reprise {
namespace {

struct FunctionCode {
  std::uint64_t size = 0;
  // By their offsets: the instructions that ran, and the constants that they loaded.
  std::map<std::uint64_t, std::uint64_t> instructions;
  std::map<std::uint64_t, std::uint64_t> constants;
};

using Functions = std::map<std::string_view, FunctionCode>;

Functions functions_of(const Recording& recording) {
  Functions functions;
  for (const execution::Site& site : recording.sites()) {
    if (const auto function = recording.map().variable_at(site.address)) {
      functions[function->symbol->name].size = function->symbol->size;
      functions[function->symbol->name].instructions[function->offset] = site.code;
    }
  }
  std::set<std::uint32_t> seen;
  for (NodeId id = 1; id < recording.size(); ++id) {
    const Node& node = recording[id];
    if (node.kind != NodeKind::load || node.inputs[1] || node.inputs[2] ||
        !seen.insert(node.site).second || !recording.is_constant(recording.whole(id)) ||
        recording.is_pointer(recording.whole(id))) {
      continue;
    }
    if (const auto function = recording.map().variable_at(recording.site_of(id).address))
      functions[function->symbol->name].constants[function->offset] = node.value;
  }
  return functions;
}

bool disagree(const std::map<std::uint64_t, std::uint64_t>& a,
              const std::map<std::uint64_t, std::uint64_t>& b) {
  return std::ranges::any_of(a, [&](const auto& each) {
    const auto other = b.find(each.first);
    return other != b.end() && other->second != each.second;
  });
}

}  // namespace

BySide<std::vector<bool>> sites_in_changed_code(BySide<const Recording*> sides) {
  const BySide<Functions> functions{functions_of(*sides[0]), functions_of(*sides[1])};
  std::set<std::string_view> changed;
  for (const auto& [name, in_a] : functions[0]) {
    const auto in_b = functions[1].find(name);
    if (in_b != functions[1].end() &&
        (in_a.size != in_b->second.size || disagree(in_a.instructions, in_b->second.instructions) ||
         disagree(in_a.constants, in_b->second.constants))) {
      changed.insert(name);
    }
  }
  BySide<std::vector<bool>> sites;
  for (const std::size_t side : {0U, 1U}) {
    for (const execution::Site& site : sides[side]->sites()) {
      const auto function = sides[side]->map().variable_at(site.address);
      sites[side].push_back(function && changed.contains(function->symbol->name) &&
                            !sides[side]->map().lines_at(site.address).empty());
    }
  }
  return sites;
}

}  // namespace reprise
