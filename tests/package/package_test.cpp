// Reprise as an outside project meets it.
#include <gmock/gmock.h>

#include "support/support.hpp"

namespace reprise::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Outside : public ::testing::Test {
 protected:
  void install() const { scratch.expect(0, "cmake --install " BUILD_FOLDER " --prefix prefix"); }

  void build_and_verify_farm(const std::string& cmake_options) const {
    scratch.expect(0,
                   "cmake -G Ninja -S farm -B build " + cmake_options + " && cmake --build build");
    scratch.expect(0, "build/farm record farm --seed 7 --ticks 1000 -o logs/first.replay.jsonl");
    EXPECT_THAT(scratch.expect(0, "build/farm verify logs"), HasSubstr("1 log: 1 ok"));
  }

  void pack(const std::string& generator) const {
    scratch.expect(0, "umask 077 && " CPACK_PROGRAM " --config '" BUILD_FOLDER
                      "/CPackConfig.cmake' -B packed -G " +
                          generator);
  }

  // Nothing may lead back to the checkout, which the user of a package does not have.
  void use_package_at(const std::string& prefix) const {
    scratch.expect(0, "rm -r packed && cp -r " REPRISE_SOURCE_DIR "/harness/examples/farm .");
    build_and_verify_farm("-DCMAKE_PREFIX_PATH=$PWD/" + prefix);
    EXPECT_THAT(scratch.read("build/build.ninja"),
                AllOf(HasSubstr(prefix + "/include"), Not(HasSubstr(BUILD_FOLDER "/harness")),
                      Not(HasSubstr(REPRISE_SOURCE_DIR "/core"))));
    EXPECT_THAT(scratch.expect(
                    0, prefix + "/bin/reprise record idle --bot --ticks 60 -o i.replay.jsonl && " +
                           prefix + "/bin/reprise verify i.replay.jsonl"),
                HasSubstr("1 log: 1 ok"));
  }

  Scratch scratch;
};

TEST_F(Outside, FarmBuildsAndVerifiesAgainstTheTarball) {
  pack("TGZ");
  scratch.expect(0, "tar xf packed/*.tar.gz && mv reprise-* moved");
  use_package_at("moved");
}

TEST_F(Outside, FarmBuildsAndVerifiesAgainstTheDeb) {
  pack("DEB");
  EXPECT_THAT(scratch.expect(0, "dpkg-deb --field packed/*.deb Depends"),
              AllOf(HasSubstr("libboost-dev (>= 1.81)"), HasSubstr("libc6")));
  // dpkg would give these modes to /usr/bin and its kin, and every user has to read them.
  EXPECT_EQ(scratch.expect(0, "dpkg-deb -x packed/*.deb root && find root/usr ! -perm -o=r"), "");
  use_package_at("root/usr");
}

TEST_F(Outside, LibrariesBuiltForALaterGccAreCompiledAgainAndNotLinked) {
  install();
  const std::string configure = "cmake --fresh -G Ninja -B build -S " REPRISE_SOURCE_DIR
                                "/harness/examples/farm -DCMAKE_PREFIX_PATH=$PWD/prefix";
  EXPECT_THAT(scratch.expect(0, "CXX='" CXX_COMPILER "' " + configure),
              Not(HasSubstr("from its sources")));
  scratch.expect(0, R"(sed -i 's/runtime "/&9/' prefix/lib*/cmake/reprise/reprise-abi.cmake)");
  EXPECT_THAT(scratch.expect(0, "CXX='" CXX_COMPILER "' " + configure),
              HasSubstr("from its sources"));
}

TEST_F(Outside, FarmBuildsAndVerifiesThroughFetchContentWithoutTheTestLibraries) {
  scratch.expect(
      0, "mkdir origin farm && cd " REPRISE_SOURCE_DIR
         " && cp -r CMakeLists.txt cmake core harness $OLDPWD/origin && cd $OLDPWD/origin"
         " && cp harness/examples/farm/farm.cpp ../farm && git init -q -b main && git add -A"
         " && git -c user.name=Test -c user.email=test@example.invalid commit -qm Source");
  scratch.write("farm/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(farm CXX)
include(FetchContent)
add_compile_options(-Wsign-conversion -Wpadded)
FetchContent_Declare(reprise GIT_REPOSITORY "file://${CMAKE_SOURCE_DIR}/../origin" GIT_TAG main)
FetchContent_MakeAvailable(reprise)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
add_executable(farm farm.cpp)
target_link_libraries(farm PRIVATE reprise::harness)
)");
  // Reprise's sources get the game's choice of warnings, and do not meet it.
  build_and_verify_farm(
      "-DCMAKE_CXX_FLAGS=-Werror -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=40 "
      "-DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON "
      "-DCMAKE_DISABLE_FIND_PACKAGE_rapidcheck=ON -DCMAKE_DISABLE_FIND_PACKAGE_benchmark=ON");
}

TEST_F(Outside, AnInstallOverAnEarlierOneLeavesNoneOfItsSources) {
  install();
  const std::string sources = "prefix/lib*/cmake/reprise/source/core";
  scratch.expect(0, "cd " + sources + " && touch reprise/state/gone.cpp");
  install();
  EXPECT_THAT(scratch.expect(0, "ls " + sources + "/reprise/state"),
              AllOf(HasSubstr("hash.cpp"), Not(HasSubstr("gone.cpp"))));
}

TEST_F(Outside, EachInstalledHeaderCompilesAloneWithNoLibraryButBoost) {
  install();
  // The package finds none of these, though this machine has them where the compiler looks.
  const std::string includes = scratch.expect(0, "grep -rh '^#include' prefix/include");
  for (const char* library : {"fmt/", "xxhash", "fast_float", "CLI/"}) {
    EXPECT_THAT(includes, Not(HasSubstr(library)));
  }
  EXPECT_FALSE(std::filesystem::exists(scratch / "prefix/include/reprise/checks"));
  scratch.write("each/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(each CXX)
find_package(reprise REQUIRED)
file(GLOB_RECURSE headers RELATIVE "${CMAKE_PREFIX_PATH}/include" "${CMAKE_PREFIX_PATH}/include/*")
foreach(header IN LISTS headers)
  file(WRITE "${CMAKE_BINARY_DIR}/${header}.cpp" "#include <${header}>\n")
  list(APPEND sources "${CMAKE_BINARY_DIR}/${header}.cpp")
endforeach()
add_library(each OBJECT ${sources})
target_link_libraries(each PRIVATE reprise::harness)
)");
  EXPECT_THAT(scratch.expect(0,
                             "cmake -G Ninja -S each -B build -DCMAKE_PREFIX_PATH=$PWD/prefix "
                             "&& cmake --build build"),
              HasSubstr("reprise/recorder.hpp.cpp"));
}

TEST_F(Outside, TheInstalledProgramRunsBothSimulationsFromAnyFolder) {
  install();
  EXPECT_THAT(scratch.expect(0,
                             "PATH=$PWD/prefix/bin:$PATH && mkdir elsewhere && cd elsewhere && "
                             "reprise record world --ticks 60 --bot -o w.replay.jsonl && "
                             "reprise record idle --ticks 600 --bot -o i.replay.jsonl && "
                             "reprise verify ."),
              HasSubstr("2 logs: 2 ok"));
}

}  // namespace
}  // namespace reprise::testing
