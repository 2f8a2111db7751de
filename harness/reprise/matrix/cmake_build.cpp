#include <reprise/matrix/cmake_build.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/state/json_parse.hpp>
#include <reprise/state/json_view.hpp>

#include <algorithm>

namespace reprise {
namespace {

namespace fs = std::filesystem;

// CMake's file API: an empty query file asks it to describe each target when it next configures.
constexpr std::string_view cmake_query = ".cmake/api/v1/query/client-reprise/codemodel-v2";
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
  CmakeBuilder(const BuildList& list, const Build& build) : list_(list), build_(build) {}

  fs::path run(std::size_t jobs) const {
    configure();
    const fs::path program = find_program();
    run_cmake("building", {"cmake", "--build", build_.folder.string(), "--config", "Release",
                           "--target", list_.target, "--parallel", std::to_string(jobs)});
    return program;
  }

 private:
  void run_cmake(std::string_view doing, const CommandLine& command) const {
    const Finished finished = run_process({command, build_.environment, list_.source});
    if (finished.status == 0) return;
    const std::string output = finished.output + finished.errors;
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
    add("-DCMAKE_TOOLCHAIN_FILE=", build_.toolchain.string());
    add("-DCMAKE_CXX_COMPILER=", build_.compiler);
    add("-DCMAKE_CXX_FLAGS_RELEASE=", build_.flags);
    add("-DCMAKE_C_FLAGS_RELEASE=", build_.flags);
    command.insert(command.end(), list_.cmake.begin(), list_.cmake.end());
    command.insert(command.end(), build_.cmake.begin(), build_.cmake.end());
    return command;
  }

  void configure() const {
    fs::create_directories((build_.folder / cmake_query).parent_path());
    write_file(build_.folder / cmake_query, {});
    CommandLine command = configure_command();
    if (!build_.preset.empty()) return run_cmake("configuring", command);

    // CMake remembers settings that are no longer given, so a change starts from an empty cache.
    std::string settings = shell_text(command) + '\n';
    if (!build_.toolchain.empty()) settings += read_file(build_.toolchain, limits::data_file_bytes);
    const fs::path stamp = build_.folder / "reprise-matrix.settings";
    if (fs::exists(build_.folder / "CMakeCache.txt")) {
      if (!fs::exists(stamp)) {
        throw Error(formatted("{}: the matrix did not make this build folder, and leaves it alone",
                              build_.folder.string()));
      }
      if (read_file(stamp, limits::data_file_bytes) != settings) command.emplace_back("--fresh");
    }
    write_file(stamp, {});
    run_cmake("configuring", command);
    write_file(stamp, settings);
  }

  fs::path find_program() const {
    std::vector<std::string> others;
    fs::path program;
    for (const fs::directory_entry& reply : fs::directory_iterator(build_.folder / cmake_replies)) {
      const std::string name = reply.path().filename().string();
      if (!name.starts_with("target-")) continue;
      const Json json = parse_json_object(read_file(reply, limits::stored_file_bytes), name);
      const JsonView target = json;
      if (target["type"].string() != "EXECUTABLE") continue;
      others.push_back(target["name"].string());
      // A generator with several configurations has a reply for each.
      if (others.back() != list_.target) continue;
      if (!program.empty() && name.find("-Release-") == std::string::npos) continue;
      program = target["artifacts"].at(0)["path"].string();
    }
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
};

}  // namespace

fs::path build_with_cmake(const BuildList& list, const Build& build, std::size_t jobs) {
  return CmakeBuilder(list, build).run(jobs);
}

}  // namespace reprise
