// Faults that take real toolchains to show. Each suite is named for the build that it needs.
#include "planted.hpp"

namespace reprise::testing {
namespace {

class Toolchain : public Planted {
 protected:
  // In the folders of `./dev matrix`, where only the planted program is left to compile.
  Finding find(std::string_view fault, std::string_view build, std::string_view field) const {
    write_twins(fault);
    folder.write("reprise-matrix.json",
                 formatted(R"({{"folder":"{}","builds":[{{"name":"gcc","program":"{}"}},)"
                           R"({{"like":"{}","control":false}}]}})",
                           source_path("build/matrix").string(), PLANTED, build));
    planted(1, "matrix logs --json out.json");
    const Finding finding = finding_of_twins(fault);
    EXPECT_THAT(finding.fields, ::testing::Contains(::testing::Field(
                                    &FieldDifference::path, StartsWith(std::string(field)))));
    return finding;
  }
};

using Libcxx = Toolchain;
using Aarch64 = Toolchain;
using X87 = Toolchain;
using Windows = Toolchain;

TEST_F(Libcxx, TwoDrawsInOneCall) {
  const Finding finding = find("argument-order", "clang-19-libc++", "spread");
  EXPECT_EQ(finding.suspects.at(0).line, planted_line("// two draws"));
}

TEST_F(Libcxx, IterationOverAHashMap) {
  EXPECT_THAT(find("hash-map", "clang-19-libc++", "queue[").notes.at(0), HasSubstr("hash map"));
}

TEST_F(Libcxx, ASortWithTies) {
  EXPECT_THAT(find("sort-ties", "clang-19-libc++", "queue[").notes.at(0), HasSubstr("ties"));
}

TEST_F(Libcxx, AStandardDistribution) {
  const Finding finding = find("distribution", "clang-19-libc++", "dice[");
  ASSERT_TRUE(finding.draw);
  EXPECT_EQ(finding.draw->change, DrawChange::added);
  EXPECT_EQ(finding.site()->line, planted_line("// the engine's draw"));
}

TEST_F(Aarch64, AFusedMultiplyAdd) {
  const Finding finding = find("fused", "aarch64", "prices[");
  EXPECT_EQ(finding.fields.at(0).ulps, 1U);
  EXPECT_THAT(finding.notes.at(0), HasSubstr("contraction"));
}

TEST_F(Aarch64, ACastOutOfRange) {
  const FieldDifference coins = find("wild-cast", "aarch64", "coins").fields.at(0);
  EXPECT_EQ(coins.a, "-2147483648");
  EXPECT_EQ(coins.b, "2147483647");
}

TEST_F(Aarch64, AnUnsignedChar) {
  const FieldDifference initial = find("char-sign", "aarch64", "initial").fields.at(0);
  EXPECT_EQ(std::stoi(initial.b) - std::stoi(initial.a), 256);
}

TEST_F(X87, ExcessPrecision) { EXPECT_FALSE(find("excess-precision", "x87", "dust").draw); }

TEST_F(Windows, A32BitLong) {
  const FieldDifference serial = find("long-width", "windows", "serial").fields.at(0);
  EXPECT_EQ(std::stoull(serial.a) & UINT32_MAX, std::stoull(serial.b));
}

using Outside = Planted;

TEST_F(Outside, TheFarmGoesThroughTheMatrixAndAPlantedLineIsNamed) {
  install_package();
  folder.expect(0, formatted("cp '{}'/* .", source_path("harness/examples/farm").string()));
  folder.expect(0,
                "cmake -B build -DCMAKE_PREFIX_PATH=$PWD/prefix && cmake --build build && "
                "build/farm record farm --seed 7 --ticks 1000 -o logs/first.replay.jsonl");
  const std::string matrix = "build/farm matrix logs --only clang-14 --only aarch64";
  EXPECT_THAT(folder.expect(0, matrix), ContainsRegex("aarch64 += +the same"));

  std::string source = folder.read("farm.cpp");
  const std::string plant = "farm.grain[0] = f(farm.rng.next(), farm.rng.next());\n";
  source.insert(source.find("for (double& grain"), plant);
  source.insert(source.find("struct FarmSim"),
                "double f(std::uint64_t a, std::uint64_t b) { return a % 7 + 10 * (b % 7); }\n");
  folder.write("farm.cpp", source);
  EXPECT_THAT(folder.expect(1, matrix),
              HasSubstr(formatted("farm.cpp:{}\n", line_with(source, plant))));
}

TEST_F(Outside, AProgramWithLtoAndNativeCodeGetsTheCoresBits) {
  install_package();
  folder.write("program.cpp", source_text("harness/program.cpp"));
  folder.write("CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.25)
    project(outside CXX)
    find_package(reprise REQUIRED)
    add_executable(outside program.cpp)
    target_link_libraries(outside PRIVATE reprise::harness reprise::world reprise::idle))");
  folder.expect(0,
                "cmake -B build -DCMAKE_PREFIX_PATH=$PWD/prefix "
                "'-DCMAKE_CXX_FLAGS=-O3 -flto -march=native' && cmake --build build");
  folder.expect(
      0, formatted("build/outside verify '{}' --check golden", source_path("corpora").string()));
}

}  // namespace
}  // namespace reprise::testing
