#include <reprise/builds/cmake_build.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/json/view.hpp>

#include <algorithm>
#include <set>

namespace reprise {
namespace {

namespace fs = std::filesystem;

// CMake's file API: an empty query file asks it to describe the targets, or the compilers, when it
// next configures.
constexpr std::string_view cmake_queries = ".cmake/api/v1/query/client-reprise";
constexpr std::string_view cmake_replies = ".cmake/api/v1/reply";

bool has_ninja() {
  try {
    return run_process({{"ninja", "--version"}}).status == 0;
  } catch (const Error&) {
    return false;
  }
}

// From the first complaint on, since what follows it is mostly its consequences.
std::string_view first_complaint(std::string_view output) {
  constexpr std::size_t longest = 1500;
  const std::size_t complaint = std::min(output.find("error: "), output.find("CMake Error"));
  const std::size_t start =
      complaint != std::string_view::npos ? complaint : std::max(output.size(), longest) - longest;
  output = output.substr(output.rfind('\n', start) + 1, longest);
  return output.substr(0, output.rfind('\n'));
}

class CmakeBuilder {
 public:
  CmakeBuilder(const BuildList& list, const Build& build)
      : list_(list), build_(build), c_compiler_(c_compiler_of(build)) {}

  BuiltProgram run(std::size_t jobs) const {
    configure();
    const Compilers compilers = chosen_compilers();
    BuiltProgram program{program_path(), compilers.at("CXX")};
    expect_named_compilers(build_, compilers);
    run_cmake("building", {"cmake", "--build", build_.folder.string(), "--config", "Release",
                           "--target", list_.target, "--parallel", std::to_string(jobs)});
    return program;
  }

 private:
  void run_cmake(std::string_view doing, const CommandLine& command) const {
    Process cmake{command, build_.environment, list_.source};
    // For the parts of a project that are configured on their own, as by ExternalProject.
    if (!build_.compiler.empty()) cmake.environment.emplace("CXX", build_.compiler);
    if (!c_compiler_.empty()) cmake.environment.emplace("CC", c_compiler_);
    const Finished finished = run_process(cmake);
    if (finished.status == 0) return;
    const std::string output = finished.output.whole() + finished.errors;
    const fs::path kept = build_.folder / "reprise-matrix.log";
    write_file(kept, shell_text(command) + '\n' + output);
    throw Error(
        formatted("{} failed (see {}):\n{}", doing, kept.string(), first_complaint(output)));
  }

  CommandLine configure_command() const {
    CommandLine command{"cmake", "-S", list_.source.string(), "-B", build_.folder.string()};
    const auto add = [&](std::string_view option, const std::string& value) {
      if (!value.empty()) command.push_back(std::string(option) + value);
    };
    add("--preset=", build_.preset);
    if (!build_.preset.empty()) return command;
    if (has_ninja()) command.emplace_back("-GNinja");
    command.insert(command.end(), {"-DCMAKE_BUILD_TYPE=Release", "-DREPRISE_MATRIX=ON"});
    // CMake scans for modules by default, which most of the standard builds' compilers cannot do.
    command.emplace_back("-DCMAKE_CXX_SCAN_FOR_MODULES=OFF");
    add("-DCMAKE_TOOLCHAIN_FILE=", build_.toolchain.string());
    add("-DCMAKE_CXX_COMPILER=", build_.compiler);
    add("-DCMAKE_C_COMPILER=", c_compiler_);
    add("-DCMAKE_CXX_FLAGS_RELEASE=", build_.flags);
    add("-DCMAKE_C_FLAGS_RELEASE=", build_.flags);
    add("-DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=", flags_script().string());
    command.insert(command.end(), list_.cmake.begin(), list_.cmake.end());
    command.insert(command.end(), build_.cmake.begin(), build_.cmake.end());
    return command;
  }

  fs::path flags_script() const { return fs::absolute(build_.folder / "reprise-matrix.cmake"); }

  // Many projects set CMAKE_CXX_FLAGS_RELEASE themselves, which would drop the build's flags.
  std::string flags_as_options() const {
    if (build_.flags.empty()) return {};
    std::string script;
    CommandLine for_linking = split_command(build_.flags);
    const auto add = [&](std::string_view command, std::string_view condition,
                         const CommandLine& words) {
      script += formatted("{}([==[$<{}:SHELL:{}>]==])\n", command, condition,
                          replaced(shell_text(words), ">", "$<ANGLE-R>"));
    };
    add("add_compile_options", "$<COMPILE_LANGUAGE:C,CXX,OBJC,OBJCXX,ASM>", for_linking);
    // A toolchain file may want the link less optimised.
    std::erase_if(for_linking, [](const std::string& word) { return word.starts_with("-O"); });
    add("add_link_options", "$<NOT:$<CXX_COMPILER_ID:MSVC>>", for_linking);
    return script;
  }

  void configure() const {
    const fs::path stamp = build_.folder / "reprise-matrix.settings";
    const bool is_in_use = fs::exists(build_.folder) && !fs::is_empty(build_.folder);
    if (is_in_use && !fs::exists(stamp) && build_.preset.empty()) {
      throw Error(formatted("{}: the matrix did not make this folder, and leaves it alone",
                            build_.folder.string()));
    }
    fs::create_directories(build_.folder / cmake_queries);
    for (const char* query : {"codemodel-v2", "toolchains-v1"}) {
      write_scratch_file(build_.folder / cmake_queries / query, {});
    }
    CommandLine command = configure_command();
    if (!build_.preset.empty()) return run_cmake("configuring", command);

    // CMake remembers settings that are no longer given, so a change starts from an empty cache.
    std::string settings = shell_text(command) + '\n';
    if (!build_.toolchain.empty()) settings += read_file(build_.toolchain, limits::data_file_bytes);
    for (const auto& [name, value] : build_.environment)
      settings += formatted("{}={}\n", name, value);
    if (is_in_use && read_file(stamp, limits::data_file_bytes) != settings) {
      command.emplace_back("--fresh");
    }
    write_file(stamp, {});
    // The flags come last, so that a -g0 among them holds.
    write_file(flags_script(), std::string(debug_information_script) + flags_as_options());
    run_cmake("configuring", command);
    write_file(stamp, settings);
  }

  void each_reply(std::string_view kind,
                  FunctionRef<void(const std::string&, JsonView)> visit) const {
    for (const fs::directory_entry& reply : fs::directory_iterator(build_.folder / cmake_replies)) {
      const std::string name = reply.path().filename().string();
      if (!name.starts_with(kind)) continue;
      visit(name, parse_json_object(read_file(reply, limits::stored_file_bytes), name));
    }
  }

  Compilers chosen_compilers() const {
    std::set<std::string> languages{"CXX"};
    each_reply("target-", [&](const std::string&, JsonView target) {
      if (!target.find("compileGroups")) return;
      for (const JsonView group : target["compileGroups"].elements()) {
        languages.insert(group["language"].string());
      }
    });
    Compilers compilers;
    each_reply("toolchains-", [&](const std::string&, JsonView reply) {
      for (const JsonView toolchain : reply["toolchains"].elements()) {
        const auto text = [&](std::string_view key) {
          const std::optional<JsonView> value = toolchain["compiler"].find(key);
          return value ? value->string() : "";
        };
        const std::string& language = toolchain["language"].string();
        if (languages.contains(language))
          compilers[language] = {text("path"), text("id"), text("version")};
      }
    });
    if (!compilers.contains("CXX"))
      throw Error("the project's top-level CMakeLists.txt does not enable CXX");
    return compilers;
  }

  fs::path program_path() const {
    std::vector<std::string> others;
    fs::path program;
    each_reply("target-", [&](const std::string& name, JsonView target) {
      if (target["type"].string() != "EXECUTABLE") return;
      others.push_back(target["name"].string());
      // A generator with several configurations has a reply for each.
      if (others.back() != list_.target) return;
      if (!program.empty() && name.find("-Release-") == std::string::npos) return;
      program = target["artifacts"].at(0)["path"].string();
    });
    if (program.empty()) {
      const std::vector<std::string_view> names(others.begin(), others.end());
      throw Error(formatted("the project has no program {}, so give --target; {}",
                            in_quotes(list_.target), suggestion(list_.target, names)));
    }
    // CMake gives an absolute path just when it lies outside the build folder.
    if (program.is_absolute() && build_.preset.empty()) {
      throw Error(
          formatted("{}: every build would write this one file; put the program under "
                    "CMAKE_BINARY_DIR when REPRISE_MATRIX is set",
                    program.string()));
    }
    return build_.folder / program;
  }

  const BuildList& list_;
  const Build& build_;
  std::string c_compiler_;
};

}  // namespace

BuiltProgram build_with_cmake(const BuildList& list, const Build& build, std::size_t jobs) {
  return CmakeBuilder(list, build).run(jobs);
}

}  // namespace reprise
