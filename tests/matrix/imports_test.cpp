#include "planted.hpp"

#include <reprise/builds/imports_fused.hpp>

namespace reprise::testing {
namespace {

class Imports : public Planted {
 protected:
  /// An object that imports just these names.
  void write_importer(const std::string& object, const std::vector<std::string>& symbols) const {
    std::string source = ".data\n";
    for (const std::string& symbol : symbols) source += formatted(".long \"{}\"\n", symbol);
    folder.write("names.s", source);
    folder.expect(0, "clang-19 -target x86_64-linux-gnu -c names.s -o " + object);
  }

  /// Two functions that may be fused, with one between them that may not.
  void compile_sums(std::string_view compiler, std::string_view object) const {
    folder.write("sums.c", R"(
      void elsewhere(void);
      double blend(double a, double b, double c) { return a * b + c; }
      double larger(double a, double b) { elsewhere(); return __builtin_fmax(a, b); }
      void drain(float* restrict a, float* restrict b, int n) {
        for (int i = 0; i < n; ++i) a[i] -= b[i] * 1.37f;
      })");
    folder.expect(0, formatted("{} -O2 -c sums.c -o {}", compiler, object));
  }
};

TEST_F(Imports, NamesEachVaryingImportOfAUsersLibrary) {
  folder.write("lax.cpp", R"(
    extern "C" { float sinf(float); double sqrt(double); int rand(); long time(long*); }
    namespace std::chrono { struct steady_clock { static long now(); }; }
    double lax(float x) {
      return sinf(x) + sqrt(x) + rand() + time(nullptr) + std::chrono::steady_clock::now();
    })");
  folder.expect(0,
                "g++ -c -fPIC lax.cpp && ar rc lax.a lax.o && g++ -shared -s lax.o -o lax.so "
                "-Wl,--unresolved-symbols=ignore-all && g++ -c -flto lax.cpp -o lto.o");
  const std::string output = planted(1, "imports lax.a");
  for (const std::string symbol : {"sinf", "rand", "time", "std::chrono::steady_clock::now()"}) {
    EXPECT_THAT(output, HasSubstr("lax.o uses " + symbol + ": "));
  }
  EXPECT_THAT(output, HasSubstr(": 4 varying"));
  EXPECT_THAT(planted(1, "imports lax.so --allow rand"), HasSubstr(": 3 varying"));
  EXPECT_THAT(planted(2, "imports lto.o"), HasSubstr("-fno-lto"));
  EXPECT_THAT(planted(2, "imports lax.cpp"), HasSubstr("cannot read it"));
}

TEST_F(Imports, ReadsMachOAndPassesNoFileUnread) {
  folder.write(
      "wave.c",
      "double sin(double), cos(double); double wave(double x) { return sin(x) * cos(x); }");
  folder.write("pure.c", "int twice(int x) { return 2 * x; }");
  folder.write("main.c", "int puts(const char*); int main(void) { return puts(\"\"); }");
  folder.expect(0,
                "clang -O2 -target arm64-apple-macos11 -c wave.c && gcc -c pure.c main.c && "
                "gcc -static main.o -o whole && strip whole -o stripped");
  EXPECT_THAT(planted(1, "imports --nm llvm-nm-19 wave.o main.o"), HasSubstr("uses sincos"));
  planted(0, "imports pure.o main.o");
  EXPECT_THAT(planted(2, "imports whole main.o"), HasSubstr("statically linked"));
  EXPECT_THAT(planted(2, "imports stripped main.o"), HasSubstr("nothing was compared"));
}

TEST_F(Imports, FindsReadsOfTheEnvironmentAndOfFiles) {
  folder.write("reads.c", R"(
    #define _GNU_SOURCE
    #include <dirent.h>
    #include <fcntl.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <sys/stat.h>
    #include <unistd.h>
    long variables(void) { return !getenv("A") + !secure_getenv("B") + !environ[0]; }
    long files(const char* path, int flags, int size) {
      char bytes[8];
      struct stat status;
      return read(open(path, flags), bytes, size) + fscanf(fopen(path, "r"), "%d", &size) +
             stat(path, &status) + !opendir(path);
    })");
  for (const std::string flags : {"-O0", "-O2 -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64"}) {
    folder.expect(0, "gcc -c reads.c " + flags);
    const std::string output = planted(1, "imports reads.o");
    for (const std::string symbol : {"getenv", "secure_getenv", "environ", "read", "open", "fscanf",
                                     "fopen", "stat", "opendir"}) {
      EXPECT_THAT(output, HasSubstr("uses " + symbol + ": ")) << flags;
    }
    EXPECT_THAT(planted(1, "imports reads.o --allow files"), HasSubstr(": 3 varying"));
    EXPECT_THAT(planted(1, "imports reads.o --allow environment --allow fopen"),
                HasSubstr(": 5 varying"));
    planted(0, "imports reads.o --allow environment --allow files");
  }
}

TEST_F(Imports, TellsStreamsThatReadFilesFromThoseThatDoNot) {
  folder.write("streams.cpp", R"(
    #include <cassert>
    #include <cstdio>
    #include <filesystem>
    #include <fstream>
    #include <iostream>
    #include <sstream>
    namespace fs = std::filesystem;
    int run(const char* text, int n) {
    #if CASE == 0
      assert(n > 0);
      std::fprintf(stderr, "%d\n", n);
      std::clog << (fs::path(text) / "a").extension().string() << std::endl;
      std::stringstream(text) >> n;
      std::sscanf(text, "%d", &n);
    #elif CASE == 1
      std::ofstream(text, std::ios::app) << n;
    #elif CASE == 2
      std::ofstream(text) << n;
      std::ifstream(text) >> n;
    #else
      for (const auto& entry : fs::directory_iterator(text)) n += fs::exists(entry.path());
    #endif
      return n;
    })");
  for (const std::string level : {"-O0", "-O2"}) {
    folder.expect(0, "for n in 0 1 2 3; do g++ -std=c++20 -c streams.cpp -DCASE=$n -o $n.o " +
                         level + " || exit; done; ar rc all.a 0.o 1.o 2.o 3.o");
    planted(0, "imports 0.o 1.o");
    EXPECT_THAT(
        planted(1, "imports all.a"),
        ::testing::AllOf(ContainsRegex("2.o uses std::basic_(ifstream|filebuf)<"),
                         ContainsRegex("3.o uses std::filesystem::[_a-z0-9:]*directory_iterator"),
                         HasSubstr("3.o uses std::filesystem::status("),
                         Not(ContainsRegex("[01].o uses"))));
  }
}

TEST_F(Imports, KnowsTheNamesOfOtherPlatforms) {
  const std::vector<std::string> reads{
      "__imp_GetEnvironmentVariableW",
      "_dupenv_s",
      "__p__environ",
      "__NSGetEnviron",
      "_wgetenv",
      "__imp__wfopen",
      "__imp_CreateFileA",
      "FindFirstFileExW",
      "_stat64i32",
      "_wfindfirst64",
      "__xstat64",
      "__lstat64_time64",
      "_opendir$INODE64",
      "__fread_unlocked_chk",
      "__openat64_2",
      "__std_fs_get_stats",
      "_ZNSt3__13cinE",
      "_ZNSt3__113basic_filebufIcNS_11char_traitsIcEEE4openEPKcj",
      "_ZNSt3__114basic_ifstreamIcNS_11char_traitsIcEEE4openEPKcj",
      "_ZNSt3__14__fs10filesystem8__statusERKNS1_4pathEPNS_10error_codeE",
      "_ZNSt3__14__fs10filesystem18directory_iteratorC1ERKNS1_4pathEPNS_10error_codeE"};
  write_importer("reads.o", reads);
  EXPECT_THAT(planted(1, "imports reads.o"), HasSubstr(formatted(": {} varying", reads.size())));
  planted(0, "imports reads.o --allow environment --allow files");
  write_importer("clean.o", {"__acrt_iob_func", "_wassert", "__fprintf_chk", "__isoc99_sscanf",
                             "WriteFile", "read32", "read64", "rand64", "log_2", "open_door",
                             "_ZN4Door4openEv", "_ZN4game10filesystem6statusEv",
                             "_ZNKSt3__14__fs10filesystem4path11__extensionEv",
                             "_ZNSt3__114basic_ofstreamIcNS_11char_traitsIcEEE4openEPKcj"});
  planted(0, "imports clean.o");
}

TEST_F(Imports, AllowingASymbolDoesNotAllowItsKind) {
  write_importer("all.o", {"clock", "_time64", "random", "rand", "sinf64"});
  EXPECT_THAT(planted(1, "imports all.o --allow clock --allow random"), HasSubstr(": 3 varying"));
  planted(0, "imports all.o --allow clocks --allow randomness --allow libm");
}

TEST_F(Imports, NamesEachFunctionThatFusesOnEveryTarget) {
  for (const std::string target :
       {"x86_64-linux-gnu -mfma", "x86_64-linux-gnu -mfma4", "i686-w64-mingw32 -mfma",
        "armv7a-linux-gnueabihf -mfpu=neon-vfpv4", "thumbv7em-none-eabihf -mcpu=cortex-m7",
        "aarch64-linux-gnu", "aarch64-linux-gnu -march=armv8-a+sve", "arm64-apple-macos11",
        "riscv64-linux-gnu -march=rv64gcv", "s390x-linux-gnu", "s390x-linux-gnu -march=z15"}) {
    SCOPED_TRACE(target);
    compile_sums("clang-19 -ffp-contract=fast -target " + target, "lax.o");
    compile_sums("clang-19 -ffp-contract=off -target " + target, "strict.o");
    const std::string command = "imports --nm llvm-nm-19 --allow fmax ";
    EXPECT_THAT(planted(1, command + "lax.o"),
                ContainsRegex(" in _?blend: .* in _?drain: .*: 2 varying\n"));
    EXPECT_THAT(planted(0, command + "strict.o"), HasSubstr(": 0 varying\n"));
  }
}

TEST_F(Imports, NamesTheMemberThatFusesAndCanAllowIt) {
  compile_sums("clang-19 -ffp-contract=fast -target x86_64-linux-gnu -mfma", "lax.o");
  compile_sums("clang-19 -ffp-contract=off -target x86_64-linux-gnu -mfma", "strict.o");
  folder.expect(0, "ar rc both.a strict.o lax.o");
  for (const std::string objdump : {"objdump", "llvm-objdump-19"}) {
    const std::string command = "imports both.a --allow fmax --objdump " + objdump;
    EXPECT_THAT(planted(1, command + " --allow drain"),
                ContainsRegex("] lax.o has [a-z0-9]+ in blend: .*: 1 varying\n"));
    planted(0, command + " --allow fused");
  }
}

TEST_F(Imports, SaysWhenItCouldNotLookForFusedInstructions) {
  compile_sums("clang-19 -ffp-contract=fast -target aarch64-linux-gnu", "lax.o");
  compile_sums("clang-19 -ffp-contract=fast -target powerpc64le-linux-gnu", "power.o");
  folder.write("odd.s", "bl elsewhere\n.inst 0xffffffff\n");
  folder.expect(0, "clang-19 -target aarch64-linux-gnu -c odd.s");
  for (const std::string arguments : {"lax.o --objdump ./absent", "lax.o --objdump false",
                                      "lax.o --objdump true", "power.o", "odd.o"}) {
    EXPECT_THAT(planted(0, "imports --nm llvm-nm-19 --allow fmax --json out.json " + arguments),
                ContainsRegex("skipped .*--objdump.*fused instructions was skipped in 1 file"));
    EXPECT_EQ(results().verdicts.at(0).checks.back().outcome, Outcome::skipped) << arguments;
  }
  EXPECT_THAT(planted(0, "imports lax.o --objdump ./absent --allow fused"),
              Not(HasSubstr("skipped")));
}

TEST_F(Imports, CTestShowsASkipAndHidesNoFailureBehindIt) {
  folder.write("clean.c", "void elsewhere(void); void run(void) { elsewhere(); }");
  folder.write("reads.c", "char* getenv(const char*); char* run(void) { return getenv(\"A\"); }");
  folder.write("CMakeLists.txt", formatted(R"(
    cmake_minimum_required(VERSION 4.4)
    project(game C)
    include("{0}/cmake/package/functions/AddImportsTest.cmake")
    enable_testing()
    add_library(allowed reads.c)
    add_library(pure clean.c)
    add_library(reads reads.c)
    reprise_add_imports_test("{1}" allowed ALLOW environment)
    reprise_add_imports_test("{1}" pure OBJDUMP false)
    reprise_add_imports_test("{1}" reads OBJDUMP false))",
                                           REPRISE_SOURCE_DIR, PLANTED));
  EXPECT_THAT(
      folder.expect(8, "cmake -B out -G Ninja && cmake --build out && ctest --test-dir out"),
      ContainsRegex("allowed.imports[ .]*Passed.*pure.imports[ .*]*Skipped.*"
                    "reads.imports[ .*]*Failed"));
}

TEST(ObjdumpBeside, IsOfTheSameToolchainAsNm) {
  EXPECT_EQ(objdump_beside({"nm"}), CommandLine{"objdump"});
  EXPECT_EQ(objdump_beside({"/nm/llvm-nm-19", "--no-sort"}), CommandLine{"/nm/llvm-objdump-19"});
  EXPECT_EQ(objdump_beside({"s390x-linux-gnu-gcc-nm-12"}), CommandLine{"s390x-linux-gnu-objdump"});
  EXPECT_EQ(objdump_beside({"xcrun", "nm"}), (CommandLine{"xcrun", "objdump"}));
  EXPECT_EQ(objdump_beside({"symbols"}), CommandLine{"objdump"});
}

}  // namespace
}  // namespace reprise::testing
