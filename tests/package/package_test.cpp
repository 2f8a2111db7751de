// Reprise as an outside project meets it.
#include <gmock/gmock.h>

#include "support/support.hpp"

namespace reprise::testing {
namespace {

using ::testing::HasSubstr;

class Outside : public ::testing::Test {
 protected:
  void install() const { scratch.expect(0, "cmake --install " BUILD_FOLDER " --prefix prefix"); }

  void build_and_verify_farm(const std::string& cmake_options) const {
    scratch.expect(0,
                   "cmake -G Ninja -S farm -B build " + cmake_options + " && cmake --build build");
    scratch.expect(0, "build/farm record farm --seed 7 --ticks 1000 -o logs/first.replay.jsonl");
    EXPECT_THAT(scratch.expect(0, "build/farm verify logs"), HasSubstr("1 log: 1 ok"));
  }

  Scratch scratch;
};

TEST_F(Outside, FarmBuildsAndVerifiesThroughFindPackage) {
  install();
  scratch.expect(0, "cp -r " REPRISE_SOURCE_DIR "/harness/examples/farm .");
  build_and_verify_farm("-DCMAKE_PREFIX_PATH=$PWD/prefix");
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
FetchContent_Declare(reprise GIT_REPOSITORY "file://${CMAKE_SOURCE_DIR}/../origin" GIT_TAG main)
FetchContent_MakeAvailable(reprise)
add_executable(farm farm.cpp)
target_link_libraries(farm PRIVATE reprise::harness)
)");
  build_and_verify_farm(
      "-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=40 "
      "-DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON "
      "-DCMAKE_DISABLE_FIND_PACKAGE_rapidcheck=ON -DCMAKE_DISABLE_FIND_PACKAGE_benchmark=ON");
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
