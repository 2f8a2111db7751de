// Writes a description for state/fields.hpp: a Fields for each class. That header takes containers
// and pointers apart, so this only has to know what it can take.
#include <reprise/describe/description.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>

#include <algorithm>
#include <map>
#include <queue>

namespace reprise {
namespace {

constexpr std::size_t all_arguments = 99;

// The standard types that FieldVisitor takes, and how many of their arguments it shows.
const std::map<std::string, std::size_t, std::less<>> standard_types{
    {"array", 1},
    {"atomic", 1},
    {"basic_string", 0},
    {"basic_string_view", 0},
    {"bitset", 0},
    {"chrono::duration", 0},
    {"deque", 1},
    {"forward_list", 1},
    {"linear_congruential_engine", 0},
    {"list", 1},
    {"map", 2},
    {"mersenne_twister_engine", 0},
    {"monostate", 0},
    {"multimap", 2},
    {"multiset", 1},
    {"optional", 1},
    {"pair", 2},
    {"priority_queue", 1},
    {"queue", 1},
    {"reference_wrapper", 0},
    {"set", 1},
    {"shared_ptr", 1},
    {"stack", 1},
    {"tuple", all_arguments},
    {"unique_ptr", 1},
    {"unordered_map", 2},
    {"unordered_set", 1},
    {"variant", all_arguments},
    {"vector", 1},
    {"weak_ptr", 0}};

bool is_standard(const DebugType& type) {
  return type.name.starts_with("std::") || type.name.starts_with("__gnu_cxx::");
}
bool is_template(const DebugType& type) { return type.name.ends_with('>'); }

// A template that is a member of another has no name but that of one instance.
bool is_generic(const DebugType& type) {
  return is_template(type) && !type.arguments.empty() &&
         title_of(type).find('<') == std::string::npos;
}

// The types of the values inside a standard type. Nothing if FieldVisitor does not take it.
std::optional<std::span<const DebugType* const>> contents_of(const DebugType& type) {
  const auto found = standard_types.find(title_of(type).substr(std::string_view("std::").size()));
  if (found == standard_types.end() || (found->second > 0 && type.arguments.empty()))
    return std::nullopt;
  return std::span(type.arguments).first(std::min(found->second, type.arguments.size()));
}

class CppWriter {
  using Kind = DebugType::Kind;

 public:
  explicit CppWriter(const DescribeSubject& subject) : subject_(subject) {}

  Description run() {
    for (const DebugType* type : subject_.types) reach(*type, {});
    if (!subject_.types.empty()) held_.insert(title_of(*subject_.types.front()));
    std::optional<DescribedBlock> globals;
    if (!subject_.globals.empty()) globals = block_of_globals();
    // Writing a block may reach more classes.
    for (; !classes_.empty(); classes_.pop()) add_class(*classes_.front());
    if (globals) add_tables(made_.blocks.emplace_back(std::move(*globals)));
    made_.note_what_nothing_holds(pointed_to_, held_);
    return std::move(made_);
  }

 private:
  static std::string obstacle_to(const DebugType& type) {
    if (type.kind == Kind::array)
      return type.size == 0 ? "its length is not known" : obstacle_to(*type.target);
    if (type.kind == Kind::other)
      return formatted("Reprise has no such type as {}", type.name.empty() ? "this" : type.name);
    if (type.kind != Kind::record && type.kind != Kind::union_of) return {};
    if (!is_standard(type)) {
      if (type.name.starts_with("reprise::"))
        return type.name == "reprise::Rng" ? "" : "it is Reprise's own";
      return type.name.empty() && type.kind == Kind::record ? "its type has no name"
                                                            : obstacle_to_record(type);
    }
    const auto contents = contents_of(type);
    if (!contents) return formatted("Reprise cannot look inside a {}", title_of(type));
    if (title_of(type) == "std::unique_ptr" && contents->front()->kind == Kind::array)
      return "its length is not known";
    if (title_of(type) == "std::priority_queue" &&
        contents->front()->name.starts_with("std::unique_ptr"))
      return "it cannot be copied, to read it in order";
    for (const DebugType* each : *contents) {
      if (std::string obstacle = obstacle_to(*each); !obstacle.empty()) return obstacle;
    }
    return {};
  }

  void reach(const DebugType& type, const std::string& from) {
    if (type.kind == Kind::array) return reach(*type.target, from);
    if (type.kind == Kind::pointer || type.kind == Kind::reference) {
      if (type.target->kind == Kind::record) {
        pointed_to_.try_emplace(title_of(*type.target), from);
      } else if (type.target->kind != Kind::function) {
        made_.gaps.push_back(
            formatted("{} is shown as an identity, and not as the array that it may own", from));
      }
    }
    if (type.kind != Kind::record) return;
    if (is_standard(type)) {
      for (const DebugType* each : contents_of(type).value_or(std::span<const DebugType* const>()))
        reach(*each, from);
    } else {
      if (!from.empty()) held_.insert(title_of(type));
      if (reached_.insert(type.name).second) classes_.push(&type);
    }
  }

  void add_members(const DebugType& type, const std::string& owner, const std::string& prefix,
                   std::vector<DescribedPart>& parts) {
    for (const DebugMember& base : type.bases) add_base(*base.type, owner, prefix, parts);
    for (const DebugMember& member : type.members) {
      if (member.name.empty() && member.type->kind == Kind::record) {
        add_members(*member.type, owner, prefix, parts);
      } else if (member.name.empty()) {
        for (const DebugMember& each : member.type->members)
          parts.push_back(part_for(owner, prefix + each.name, *member.type));
      } else {
        parts.push_back(part_for(owner, prefix + member.name, *member.type));
      }
    }
  }

  void add_base(const DebugType& base, const std::string& owner, const std::string& prefix,
                std::vector<DescribedPart>& parts) {
    const std::string title = title_of(base);
    if (title == "std::enable_shared_from_this" ||
        (base.is_complete && base.members.empty() && base.bases.empty()))
      return;
    std::string obstacle = obstacle_to(base);
    if (obstacle.empty() && is_standard(base) && !title.ends_with("vector") &&
        !title.ends_with("list") && !title.ends_with("map") && !title.ends_with("set") &&
        !title.ends_with("array") && !title.ends_with("deque"))
      obstacle = "it is a standard class that is no container";
    if (!obstacle.empty()) return parts.push_back(made_.leave_out(owner, title, obstacle));
    // Another library spells a template's arguments otherwise, so its members are named here.
    if (!is_standard(base) && is_template(base)) return add_members(base, owner, prefix, parts);
    reach(base, owner);
    const std::string object = prefix.substr(0, prefix.size() - 1);
    parts.push_back(
        is_standard(base)
            ? DescribedPart{"out.elements", formatted("out.elements(\"items\", {});", object)}
            : DescribedPart{title, formatted("out.base<::{}>({});", title, object)});
  }

  // As a report should show it: `walls`, and not `walls_` or `m_walls`.
  static std::string field_name(std::string name) {
    name.erase(0, name.find_last_of(".:") + 1);
    if (name.starts_with("m_") && name.size() > 2) name.erase(0, 2);
    if (name.ends_with('_') && name.size() > 1) name.pop_back();
    return name;
  }

  DescribedPart part_for(const std::string& owner, const std::string& value,
                         const DebugType& type) {
    const std::string name = field_name(value);
    if (type.kind == Kind::record && type.name.empty()) {
      std::vector<DescribedPart> parts;
      add_members(type, owner, value + '.', parts);
      std::string code = formatted("out.group(\"{}\", [&] {{\n", name);
      for (const DescribedPart& part : parts)
        code += "  " + replaced(part.code, "\n", "\n  ") + '\n';
      return {value, code + "});"};
    }
    const std::string obstacle = obstacle_to(type);
    if (!obstacle.empty()) return made_.leave_out(owner, value, obstacle);
    reach(type, owner.empty() ? value : owner + "::" + value.substr(value.rfind('.') + 1));
    return {value, formatted("out.field(\"{}\", {}{});", name,
                             type.kind == Kind::reference ? "&" : "", value)};
  }

  // Those of a template are the same for each instance, and leave out what any one of them must.
  void add_class(const DebugType& type) {
    const std::string title = is_generic(type) ? title_of(type) : type.name;
    std::vector<DescribedPart> parts;
    add_members(type, title, "it.", parts);
    if (!titles_.insert(title).second) {
      DescribedBlock& block = *std::ranges::find(made_.blocks, title, &DescribedBlock::title);
      for (const DescribedPart& part : parts) {
        const auto known = std::ranges::find(block.parts, part.mention, &DescribedPart::mention);
        if (known != block.parts.end() && part.code.starts_with("//")) *known = part;
      }
      return;
    }
    std::vector<std::string> parameters;
    std::vector<std::string> arguments;
    for (std::size_t i = 0; is_generic(type) && i < type.arguments.size(); ++i) {
      parameters.push_back(formatted("{} A{}", type.arguments[i] != nullptr ? "class" : "auto", i));
      arguments.push_back(formatted("A{}", i));
    }
    const std::string spelt =
        "::" + (arguments.empty() ? title : formatted("{}<{}>", title, joined(arguments)));
    const std::string head = formatted("template <{}>\n", joined(parameters));
    made_.need_header(type.file);
    made_.declarations += formatted(
        "{}struct reprise::Fields<{}> {{\n{}  static void visit(const {}& it, FieldVisitor& "
        "out);\n}};\n",
        head, spelt, subclasses_line(type, parts), spelt);
    if (const DebugMember* key = key_member_of(type))
      made_.declarations +=
          formatted("{}inline constexpr std::string_view reprise::key_of<{}> = \"{}\";\n", head,
                    spelt, field_name(key->name));
    const bool uses_them =
        std::ranges::any_of(parts, [](const auto& part) { return part.code.starts_with("out"); });
    made_.blocks.push_back(
        {title,
         formatted("{}inline void reprise::Fields<{}>::visit(const {}&{}, FieldVisitor&{}) {{\n",
                   arguments.empty() ? "" : head, spelt, spelt, uses_them ? " it" : "",
                   uses_them ? " out" : ""),
         std::move(parts), "}\n"});
  }

  std::string subclasses_line(const DebugType& type, std::vector<DescribedPart>& parts) {
    std::vector<std::string> names;
    if (!type.is_polymorphic) return {};
    for (const DebugType* subclass : subject_.debug.subclasses_of(type)) {
      const std::string obstacle =
          is_template(*subclass) ? "it is a template" : obstacle_to(*subclass);
      const std::string title = title_of(*subclass);
      if (!obstacle.empty()) {
        parts.push_back(made_.leave_out({}, title.substr(title.rfind(':') + 1),
                                        "as a subclass of " + type.name + ", " + obstacle));
        continue;
      }
      names.push_back("::" + subclass->name);
      parts.push_back(
          {subclass->name, formatted("// Its Subclasses, above, list {}.", subclass->name)});
      reach(*subclass, type.name);
    }
    return names.empty() ? "" : formatted("  using Subclasses = AnyOf<{}>;\n", joined(names));
  }

  // Where no header is known to, and its type has a name that every library spells alike.
  bool declare(const DebugGlobal& global, const DebugType& type) {
    made_.need_header(global.header);
    if (!global.header.empty()) return true;
    const DebugType& inner = type.kind == Kind::pointer ? *type.target : type;
    if (inner.name.empty() || inner.name.find('<') != std::string::npos) return false;
    const std::size_t scope = global.name.rfind("::");
    const std::string line = formatted(
        "extern {}{}{} {};", global.is_in_c ? "\"C\" " : "", inner.name, &inner != &type ? "*" : "",
        global.name.substr(scope == std::string::npos ? 0 : scope + 2));
    made_.declarations +=
        scope == std::string::npos
            ? line + '\n'
            : formatted("namespace {} {{ {} }}\n", global.name.substr(0, scope), line);
    return true;
  }

  DescribedBlock block_of_globals() {
    made_.declarations +=
        "/// Stands for the globals: make it the simulation's State, or give it to "
        "visit_fields.\nstruct Globals {};\ntemplate <>\nstruct reprise::Fields<::Globals> {\n  "
        "static void visit(const ::Globals&, FieldVisitor& out);\n};\n";
    DescribedBlock block{
        std::string(globals_title),
        "inline void reprise::Fields<::Globals>::visit(const ::Globals&, FieldVisitor& out) {\n",
        {},
        "}\n"};
    for (const DebugGlobal* global : subject_.globals) {
      const DebugType& type = subject_.debug.type_of(*global);
      std::string obstacle = obstacle_to_global(*global);
      if (obstacle.empty() && obstacle_to(type).empty() && !declare(*global, type))
        obstacle = "no header is known to declare it";
      block.parts.push_back(obstacle.empty() ? part_for({}, "::" + global->name, type)
                                             : made_.leave_out({}, global->name, obstacle));
      block.parts.back().mention = global->name;
    }
    return block;
  }

  void add_tables(DescribedBlock& globals) {
    for (const DebugGlobal* table : tables_for(subject_, pointed_to_)) {
      made_.need_header(table->header);
      held_.insert(subject_.debug.type_of(*table).target->name);
      globals.closing.insert(
          0, formatted("  out.table(\"{}\", ::{});\n", field_name(table->name), table->name));
    }
  }

  const DescribeSubject& subject_;
  Description made_;
  std::queue<const DebugType*> classes_;
  std::set<std::string> reached_;
  std::set<std::string> titles_;
  std::set<std::string> held_;  // The first type, and those that a member or a global holds.
  PointedTo pointed_to_;
};

}  // namespace

Description describe_in_cpp(const DescribeSubject& subject) { return CppWriter(subject).run(); }

}  // namespace reprise
