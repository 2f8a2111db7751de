#include <reprise/describe/description.hpp>

#include <reprise/base/format.hpp>

#include <algorithm>

namespace reprise {

void Description::need_header(const std::string& file) {
  if (is_header(file) && std::ranges::count(headers, file) == 0) headers.push_back(file);
}

DescribedPart Description::leave_out(const std::string& owner, const std::string& expression,
                                     const std::string& reason) {
  const std::string member = expression.substr(expression.find_last_of(".>") + 1);
  gaps.push_back(
      formatted("{}{}{} is left out: {}", owner, owner.empty() ? "" : "::", member, reason));
  return {expression, formatted("// {} is left out: {}.", expression, reason)};
}

std::string title_of(const DebugType& record) {
  const std::string& name = record.name;
  if (!name.ends_with('>')) return name;
  // Only the last pair of brackets is its own.
  std::size_t start = name.size();
  for (int depth = 0; start-- > 0;) {
    depth += (name[start] == '>' ? 1 : 0) - (name[start] == '<' ? 1 : 0);
    if (depth == 0) break;
  }
  return name.substr(0, start);
}

std::string obstacle_to_record(const DebugType& record) {
  if (record.kind == DebugType::Kind::union_of)
    return "it is a union, and only the game knows which member it holds";
  if (!record.is_complete)
    return formatted("the debug information does not define {}", title_of(record));
  if (record.file.starts_with("/usr/include/") &&
      (record.c_name.find(" _") != std::string::npos || record.name.starts_with('_')))
    return formatted("{} is the system's", record.name);
  if (!is_header(record.file) || record.name.find("(anonymous") != std::string::npos) {
    return formatted("its type is known only inside {}",
                     std::filesystem::path(record.file).filename().string());
  }
  return {};
}

std::string obstacle_to_global(const DebugGlobal& global) {
  if (global.is_external && global.name.find("(anonymous") == std::string::npos) return {};
  return formatted("it is static in {}", std::filesystem::path(global.file).filename().string());
}

const DebugMember* key_member_of(const DebugType& record) {
  const std::set<std::string> names{"id", "id_", "_id", "m_id", "mId", "Id", "ID", "uid"};
  for (const DebugMember& member : record.members) {
    if (names.contains(member.name) && member.type->kind == DebugType::Kind::integer)
      return &member;
  }
  for (const DebugMember& base : record.bases) {
    if (const DebugMember* key = key_member_of(*base.type)) return key;
  }
  return nullptr;
}

std::vector<const DebugGlobal*> tables_for(const DescribeSubject& subject,
                                           const PointedTo& pointed_to) {
  std::vector<const DebugGlobal*> tables;
  for (const DebugGlobal& global : subject.debug.globals()) {
    if (!obstacle_to_global(global).empty() || global.header.empty() ||
        std::ranges::count(subject.globals, &global) > 0)
      continue;
    const DebugType& type = subject.debug.type_of(global);
    if (type.kind == DebugType::Kind::array && pointed_to.contains(type.target->name))
      tables.push_back(&global);
  }
  return tables;
}

void Description::note_what_nothing_holds(const PointedTo& pointed_to,
                                          const std::set<std::string>& held) {
  for (const auto& [record, pointer] : pointed_to) {
    if (!held.contains(record))
      gaps.push_back(
          formatted("{} is shown as an identity, and nothing shows the {} that it points to",
                    pointer, record));
  }
}

}  // namespace reprise
