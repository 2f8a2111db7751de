// How configuring finds each library. The libraries here are empty stand-ins, so nothing is built.
#include <gmock/gmock.h>

#include "support/support.hpp"

#include <reprise/base/format.hpp>

#include <map>
#include <sstream>

namespace reprise::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class Configure : public ::testing::Test {
 protected:
  std::string configure(int status, const std::string& options,
                        const std::string& environment = {}) const {
    return scratch.expect(status, "unset REPRISE_WERROR; " + environment +
                                      " cmake -G Ninja -B build -S " REPRISE_SOURCE_DIR
                                      " -DREPRISE_BUILD_TESTS=OFF " +
                                      options);
  }

  std::string commands() const { return scratch.read("build/build.ninja"); }

  void write_boost(const std::string& folder, std::string_view version) const {
    scratch.write(folder + "/boost/describe.hpp", "");
    scratch.write(folder + "/boost/version.hpp",
                  formatted("#define BOOST_LIB_VERSION \"{}\"\n", version));
  }

  // Its headers are in a folder that only the package knows of.
  void write_package(const std::string& name, std::string_view target) const {
    scratch.write(formatted("prefix/lib/cmake/{0}/{0}Config.cmake", name),
                  formatted("add_library({0} INTERFACE IMPORTED)\n"
                            "target_include_directories({0} INTERFACE \"{1}\")\n",
                            target, (scratch / ("of-" + name)).string()));
  }

  Scratch scratch;
};

TEST_F(Configure, AsksEachLibrarysOwnPackage) {
  write_boost("of-Boost", "1_91");
  for (const char* header : {"of-FastFloat/fast_float/fast_float.h", "of-xxHash/xxhash.h",
                             "of-fmt/fmt/core.h", "of-CLI11/CLI/CLI.hpp"}) {
    scratch.write(header, "");
  }
  const std::map<std::string, std::string> targets{{"Boost", "Boost::headers"},
                                                   {"FastFloat", "FastFloat::fast_float"},
                                                   {"xxHash", "xxHash::xxhash"},
                                                   {"fmt", "fmt::fmt-header-only"},
                                                   {"CLI11", "CLI11::CLI11"}};
  for (const auto& [name, target] : targets) write_package(name, target);
  configure(0, "-DCMAKE_PREFIX_PATH=$PWD/prefix");
  for (const auto& [name, target] : targets) {
    EXPECT_THAT(commands(), HasSubstr("/of-" + name)) << target;
  }
}

TEST_F(Configure, HeadersThatTheUserPointsAtComeBeforeTheSystemsPackageUnlessTheyAreTooOld) {
  write_boost("old/include", "1_80");
  write_boost("new/include", "1_100");
  configure(0, "\"-DCMAKE_PREFIX_PATH=$PWD/old;$PWD/new\"");
  EXPECT_THAT(commands(), AllOf(HasSubstr("/new/include"), Not(HasSubstr("/old/include"))));
  EXPECT_THAT(configure(1, "-DREPRISE_BOOST_INCLUDE_DIR=$PWD/old/include"),
              ContainsRegex("holds.+no.+Boost.+1.81"));
}

TEST_F(Configure, NamesAllThatIsMissingAtOnce) {
  EXPECT_THAT(
      configure(1, "-DCMAKE_IGNORE_PATH=/usr/include", "unset CMAKE_INCLUDE_PATH;"),
      AllOf(HasSubstr("Boost 1.81 or later"), HasSubstr("libfast-float-dev"),
            HasSubstr("libxxhash-dev"), HasSubstr("libfmt-dev"), HasSubstr("libcli11-dev")));
}

TEST_F(Configure, LinksACli11ThatWasCompiledAsVcpkgDoes) {
  scratch.write("prefix/include/CLI/CLI.hpp", "#define CLI11_COMPILE\n");
  scratch.write("prefix/libCLI11.a", "");
  scratch.write("prefix/share/CLI11/CLI11Config.cmake",
                formatted("add_library(CLI11::CLI11 STATIC IMPORTED)\n"
                          "set_property(TARGET CLI11::CLI11 PROPERTY IMPORTED_LOCATION \"{}\")\n",
                          (scratch / "prefix/libCLI11.a").string()));
  // A build of the matrix is told no more than this.
  configure(0, "-DREPRISE_CLI_INCLUDE_DIR=$PWD/prefix/include");
  EXPECT_THAT(commands(), HasSubstr("prefix/libCLI11.a"));
}

TEST_F(Configure, WarningsAreErrorsOnlyInOurCi) {
  configure(0, "--preset release");
  EXPECT_THAT(commands(), AllOf(HasSubstr("-Wall"), Not(HasSubstr("-Werror"))));
  configure(0, "--preset release", "REPRISE_WERROR=ON");
  EXPECT_THAT(commands(), HasSubstr("-Werror"));
}

TEST_F(Configure, TheTestsLibrariesAreNeededOnlyByThoseWhoAskForTheTests) {
  const std::string without = " -DCMAKE_DISABLE_FIND_PACKAGE_rapidcheck=ON";
  EXPECT_THAT(configure(0, "-UREPRISE_BUILD_TESTS" + without), HasSubstr("Leaving out the tests"));
  EXPECT_THAT(configure(1, "-DREPRISE_BUILD_TESTS=ON" + without), HasSubstr("RapidCheck"));
}

// Elsewhere Boost is one package, so only a build with vcpkg would show a port that is missing.
TEST_F(Configure, TheVcpkgManifestHasEachBoostLibraryThatIsIncluded) {
  const std::string manifest = scratch.expect(0, "cat " REPRISE_SOURCE_DIR "/vcpkg.json");
  std::istringstream libraries(scratch.expect(
      0, "cd " REPRISE_SOURCE_DIR " && grep -rhoP '#include <boost/\\K\\w+' core harness"));
  for (std::string library; libraries >> library;) {
    EXPECT_THAT(manifest, HasSubstr("\"boost-" + library + '"'));
  }
}

}  // namespace
}  // namespace reprise::testing
