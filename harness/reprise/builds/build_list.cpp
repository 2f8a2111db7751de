#include <reprise/builds/build_list.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>

#include <algorithm>

namespace reprise {
namespace {

namespace fs = std::filesystem;

Json read_list_file(const fs::path& file) {
  return parse_json_object(read_file(file, limits::data_file_bytes), file.string(),
                           JsonSyntax::hand_written);
}

const Build* find_build(const std::vector<Build>& builds, std::string_view name) {
  const auto found = std::find_if(builds.begin(), builds.end(),
                                  [&](const Build& each) { return each.name == name; });
  return found != builds.end() ? &*found : nullptr;
}

std::string unknown_build(const std::vector<Build>& builds, std::string_view name) {
  std::vector<std::string_view> names;
  names.reserve(builds.size());
  for (const Build& build : builds) names.emplace_back(build.name);
  return formatted("there is no build {}; {}", in_quotes(name), suggestion(name, names));
}

// A name is also a folder's.
bool is_plain_name(std::string_view name) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.";
  return !name.empty() && name[0] != '.' && name.find_first_not_of(plain) == std::string::npos;
}

// Reads one file, whose paths are relative to its own folder.
class ListReader {
 public:
  ListReader(const fs::path& file, std::vector<Build> standard)
      : base_(fs::absolute(file).parent_path()), standard_(std::move(standard)) {}

  template <class T>
  static void read(JsonView object, std::string_view key, T& value) {
    if (const std::optional<JsonView> member = object.find(key)) value = from_json<T>(*member);
  }

  void read_path(JsonView object, std::string_view key, fs::path& path) const {
    if (const std::optional<JsonView> member = object.find(key)) path = resolve(member->string());
  }

  fs::path resolve(const std::string& path) const { return fs::weakly_canonical(base_ / path); }

  std::vector<Build> read_builds(JsonView entries) const {
    std::vector<Build> builds;
    for (const JsonView entry : entries.elements()) {
      Build build = entry.json().if_string() != nullptr ? standard_build(entry) : read_build(entry);
      if (find_build(builds, build.name) != nullptr) {
        entry.fail(formatted("two builds are named {}", in_quotes(build.name)));
      }
      if (builds.empty() && build.is_control) {
        entry.fail("the first build is the reference, so it cannot be a control");
      }
      builds.push_back(std::move(build));
    }
    if (builds.size() < 2) entries.fail("it takes two builds or more to compare anything");
    return builds;
  }

 private:
  Build standard_build(JsonView name) const {
    if (standard_.empty()) {
      name.fail("a standard build needs this program's CMake build folder; give --build-folder");
    }
    const Build* found = find_build(standard_, name.string());
    if (found == nullptr) name.fail(unknown_build(standard_, name.string()));
    return *found;
  }

  Build read_build(JsonView entry) const {
    entry.allow_keys({"name", "like", "program", "traces", "preset", "toolchain", "compiler",
                      "c_compiler", "flags", "cmake", "folder", "runner", "environment", "packages",
                      "control"});
    const std::optional<JsonView> like = entry.find("like");
    Build build = like ? standard_build(*like) : Build{};
    if (!like || entry.find("name")) build.name = entry["name"].string();
    if (!is_plain_name(build.name)) entry["name"].fail_expecting("letters, digits and - _ + .");
    read_path(entry, "program", build.program);
    read_path(entry, "traces", build.traces);
    read_path(entry, "toolchain", build.toolchain);
    read_path(entry, "folder", build.folder);
    read(entry, "preset", build.preset);
    read(entry, "compiler", build.compiler);
    read(entry, "c_compiler", build.c_compiler);
    read(entry, "flags", build.flags);
    read(entry, "cmake", build.cmake);
    read(entry, "environment", build.environment);
    read(entry, "packages", build.packages);
    read(entry, "control", build.is_control);
    if (const auto runner = entry.find("runner")) build.runner = split_command(runner->string());
    const bool is_compiled = !build.toolchain.empty() || !build.compiler.empty() ||
                             !build.c_compiler.empty() || !build.flags.empty() ||
                             !build.cmake.empty();
    const std::array kinds{is_compiled, !build.preset.empty(), !build.program.empty(),
                           !build.traces.empty()};
    if (std::count(kinds.begin(), kinds.end(), true) != 1) {
      entry.fail(
          "give just one of: a preset; a program; traces; or a toolchain, compiler, flags and "
          "cmake");
    }
    return build;
  }

  fs::path base_;
  std::vector<Build> standard_;
};

std::vector<Build> standard_builds(const Project& project) {
  if (project.toolchains.empty()) return {};
  const fs::path file = project.toolchains / "standard.json";
  return ListReader(file, {}).read_builds(JsonView(read_list_file(file))["builds"]);
}

// Two builds in one folder would be one program, and would agree with itself.
void give_each_a_folder(std::vector<Build>& builds, const fs::path& parent, const fs::path& file) {
  std::map<fs::path, std::string> owners;
  for (Build& build : builds) {
    if (build.folder.empty()) build.folder = parent / build.name;
    const auto [owner, is_new] = owners.try_emplace(build.folder, build.name);
    if (is_new) continue;
    throw Error(
        formatted("{}: {} and {} have the same folder", file.string(), owner->second, build.name));
  }
}

}  // namespace

BuildList read_build_list(const fs::path& file, const Project& project) {
  const Json json = file.empty() ? Json::object() : read_list_file(file);
  const JsonView root = json;
  root.allow_keys({"source", "target", "logs", "folder", "cmake", "builds"});
  BuildList list{project.source, {}, {}, {}, standard_builds(project)};
  const ListReader reader(file.empty() ? build_list_name : file, list.builds);
  if (const std::optional<JsonView> builds = root.find("builds")) {
    list.builds = reader.read_builds(*builds);
  } else if (std::erase_if(list.builds, [](const Build& each) { return each.is_control; });
             list.builds.empty()) {
    throw Error(
        formatted("this program lies in no CMake build folder; give --build-folder, or "
                  "list the builds in {}",
                  build_list_name));
  }
  if (list.source.empty()) list.source = reader.resolve(".");
  reader.read_path(root, "source", list.source);
  ListReader::read(root, "target", list.target);
  ListReader::read(root, "logs", list.logs);
  for (std::string& log : list.logs) log = fs::proximate(reader.resolve(log)).string();
  ListReader::read(root, "cmake", list.cmake);
  list.cmake.insert(list.cmake.begin(), project.cmake_arguments.begin(),
                    project.cmake_arguments.end());
  fs::path parent =
      (project.build_folder.empty() ? list.source / "build" : project.build_folder) / "matrix";
  reader.read_path(root, "folder", parent);
  give_each_a_folder(list.builds, parent, file);
  return list;
}

std::vector<Build> choose_builds(const std::vector<Build>& all,
                                 std::span<const std::string> names) {
  for (const std::string& name : names) {
    if (find_build(all, name) == nullptr) throw Error("--only: " + unknown_build(all, name));
  }
  std::vector<Build> chosen;
  for (const Build& build : all) {
    const bool is_named = std::find(names.begin(), names.end(), build.name) != names.end();
    if (chosen.empty() || names.empty() || is_named) chosen.push_back(build);
  }
  if (chosen.size() < 2) {
    throw Error(formatted("--only: {} is the reference; name a build to compare with it",
                          all.front().name));
  }
  return chosen;
}

}  // namespace reprise
