// Writes a description for reprise.h: a function for each struct.
#include <reprise/describe/description.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>

#include <algorithm>

namespace reprise {
namespace {

class CWriter {
  using Kind = DebugType::Kind;

 public:
  explicit CWriter(const DescribeSubject& subject) : subject_(subject) {}

  Description run() {
    for (const DebugType* type : subject_.types) add_struct(*type);
    if (subject_.globals.empty()) {
      held_.insert(subject_.types.front()->name);
    } else {
      add_globals();
    }
    made_.note_what_nothing_holds(pointed_to_, held_);
    return std::move(made_);
  }

 private:
  static std::string indented(const std::string& code) {
    return "  " + replaced(code, "\n", "\n  ");
  }

  static std::string obstacle_to(const DebugType& type) {
    if (type.kind == Kind::array)
      return type.size == 0 ? "its length is not known" : obstacle_to(*type.target);
    if (type.kind == Kind::record && type.name.empty()) return {};
    if (type.kind == Kind::record || type.kind == Kind::union_of) return obstacle_to_record(type);
    return type.kind == Kind::other ? formatted("Reprise has no such type as {}", type.name) : "";
  }

  void add_struct(const DebugType& type) {
    if (!shown_.insert(type.name).second) return;
    const std::string head = formatted(
        "static inline void visit_{}(reprise_visitor* v, const {}* it)", type.name, type.c_name);
    DescribedBlock block{type.name, head + " {\n  reprise_object(v, it, sizeof *it);\n", {}, "}\n"};
    add_members(type, type.name, "it->", block.parts);
    made_.need_header(type.file);
    made_.blocks.push_back(std::move(block));
  }

  void add_members(const DebugType& type, const std::string& owner, const std::string& prefix,
                   std::vector<DescribedPart>& parts) {
    for (const DebugMember& member : type.members) {
      if (member.name.empty() && member.type->kind == Kind::record) {
        add_members(*member.type, owner, prefix, parts);
      } else if (member.name.empty()) {
        for (const DebugMember& each : member.type->members)
          parts.push_back(part_for(owner, each.name, prefix + each.name, *member.type));
      } else {
        parts.push_back(part_for(owner, member.name, prefix + member.name, *member.type));
      }
    }
  }

  DescribedPart part_for(const std::string& owner, const std::string& name,
                         const std::string& value, const DebugType& type) {
    const std::string obstacle = obstacle_to(type);
    if (!obstacle.empty()) return made_.leave_out(owner, value, obstacle);
    return {value,
            code_for(owner.empty() ? name : owner + "::" + name, '"' + name + '"', value, type)};
  }

  std::string code_for(const std::string& owner, const std::string& name, const std::string& value,
                       const DebugType& type) {
    switch (type.kind) {
      case Kind::integer:
        return formatted("reprise_{}(v, {}, {}{});", type.is_signed ? "int" : "uint", name,
                         type.is_char ? "(unsigned char)" : "", value);
      case Kind::real:
        return formatted("reprise_{}(v, {}, {});", type.size == 4 ? "float" : "double", name,
                         value);
      case Kind::pointer: return code_for_pointer(owner, name, value, *type.target);
      case Kind::array: return code_for_array(owner, name, value, *type.target);
      default: break;
    }
    std::string body;
    if (type.name.empty()) {
      std::vector<DescribedPart> parts;
      add_members(type, owner, value + '.', parts);
      for (const DescribedPart& part : parts) body += (body.empty() ? "" : "\n") + part.code;
    } else {
      add_struct(type);
      held_.insert(type.name);
      body = formatted("visit_{}(v, &{});", type.name, value);
    }
    return name == "NULL"
               ? body
               : formatted("reprise_begin_group(v, {});\n{}\nreprise_end(v);", name, body);
  }

  std::string code_for_pointer(const std::string& owner, const std::string& name,
                               const std::string& value, const DebugType& target) {
    if (target.kind == Kind::function)
      return formatted("reprise_pointer(v, {}, (const void*)(uintptr_t){}, 0);", name, value);
    if (target.kind == Kind::record) pointed_to_.try_emplace(target.name, owner);
    if (target.kind == Kind::integer || target.kind == Kind::real || target.kind == Kind::pointer)
      made_.gaps.push_back(
          formatted("{} is shown as an identity, and not as the array that it may own", owner));
    if (target.is_complete && is_header(target.file)) made_.need_header(target.file);
    const bool has_size = target.size != 0 && (target.file.empty() || is_header(target.file));
    return formatted("reprise_pointer(v, {}, {}, {});", name, value,
                     has_size ? "sizeof *" + value : "0");
  }

  std::string code_for_array(const std::string& owner, const std::string& name,
                             const std::string& value, const DebugType& element) {
    if (element.kind == Kind::integer || element.kind == Kind::real) {
      const char* kind = element.kind == Kind::real ? "reals"
                         : element.is_signed        ? "ints"
                                                    : "uints";
      return formatted("reprise_{0}(v, {1}, {2}, REPRISE_COUNT({2}), sizeof *{2});", kind, name,
                       value);
    }
    const std::string index(1, static_cast<char>('i' + std::ranges::count(value, '[')));
    const DebugMember* key = key_member_of(element);
    return formatted(
        "reprise_begin_list(v, {0}, {1});\nfor (size_t {2} = 0; {2} < REPRISE_COUNT({3}); ++{2}) "
        "{{\n  reprise_next_element(v);\n{4}\n}}\nreprise_end(v);",
        name, key != nullptr ? '"' + key->name + '"' : "NULL", index, value,
        indented(code_for(owner, "NULL", formatted("{}[{}]", value, index), element)));
  }

  // Empty if the type has no name to declare it by.
  static std::string declaration_of(const DebugType& type, const std::string& name) {
    if (type.kind == Kind::array && type.target->size != 0)
      return declaration_of(*type.target, formatted("{}[{}]", name, type.size / type.target->size));
    if (type.kind == Kind::pointer && type.target->kind != Kind::array)
      return declaration_of(*type.target, '*' + name);
    const std::string& spelt = type.kind == Kind::record ? type.c_name : type.name;
    return spelt.empty() ? "" : spelt + ' ' + name;
  }

  // The header may give an array no length.
  bool declare(const DebugGlobal& global, const DebugType& type) {
    made_.need_header(global.header);
    if (!global.header.empty() && type.kind != Kind::array) return true;
    const std::string declaration =
        global.header.empty()
            ? declaration_of(type, global.name)
            : formatted("__typeof__({0}[0]) {0}[{1}]", global.name,
                        type.size / std::max<std::uint64_t>(type.target->size, 1));
    if (!declaration.empty()) made_.declarations += formatted("extern {};\n", declaration);
    return !declaration.empty();
  }

  void add_globals() {
    DescribedBlock block{
        std::string(globals_title),
        "static inline void visit_globals(const void* game, reprise_visitor* v) {\n  (void)game;\n",
        {},
        "}\n"};
    for (const DebugGlobal* global : subject_.globals) {
      const DebugType& type = subject_.debug.type_of(*global);
      std::string obstacle = obstacle_to_global(*global);
      if (obstacle.empty() && obstacle_to(type).empty() && !declare(*global, type))
        obstacle = "no header declares it";
      block.parts.push_back(obstacle.empty() ? part_for({}, global->name, global->name, type)
                                             : made_.leave_out({}, global->name, obstacle));
    }
    for (const DebugGlobal* table : tables_for(subject_, pointed_to_)) {
      const DebugType& type = subject_.debug.type_of(*table);
      declare(*table, type);
      held_.insert(type.target->name);
      block.closing.insert(
          0, formatted("  reprise_table(v, \"{0}\", {0}, REPRISE_COUNT({0}), sizeof *{0});\n",
                       table->name));
    }
    made_.blocks.push_back(std::move(block));
  }

  const DescribeSubject& subject_;
  Description made_;
  std::set<std::string> shown_;
  std::set<std::string> held_;  // The state's own type, and those that a member or a global holds.
  PointedTo pointed_to_;
};

}  // namespace

Description describe_in_c(const DescribeSubject& subject) { return CWriter(subject).run(); }

}  // namespace reprise
