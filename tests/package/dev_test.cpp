// What ./dev installs on each kind of system. Stand-ins take the place of the package managers and
// of CMake, and write down how they were called.
#include <gmock/gmock.h>

#include "support/support.hpp"

#include <reprise/base/format.hpp>

namespace reprise::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class Dev : public ::testing::Test {
 protected:
  Dev() {
    scratch.expect(
        0,
        "cp -r " REPRISE_SOURCE_DIR "/dev " REPRISE_SOURCE_DIR
        "/scripts . && "
        "sed -i \"s|^system_prefixes=.*|system_prefixes=$PWD/usr|\" scripts/packages.sh && mkdir "
        "bin && "
        "for tool in bash cat chmod dirname dpkg env find getconf head mkdir mv rm sed sort tail; "
        "do ln -s $(command -v $tool) bin; done");
    scratch.write("calls", "");
    stand_in("bin/uname", "echo Linux");
    stand_in("bin/id", "echo 0");
    stand_in("bin/cmake", "echo \"cmake $* with $CMAKE_INCLUDE_PATH\" >>calls");
    compiled_by("release", "GNU C++");
    compiled_by("clang", "Clang");
    compiled_by("gcc", "GNU C++");
  }

  void stand_in(const std::string& path, const std::string& script) const {
    scratch.write(path, "#!/bin/sh\n" + script + '\n');
    scratch.expect(0, "chmod +x " + path);
  }

  void compiled_by(const std::string& preset, const std::string& compiler) const {
    stand_in("build/" + preset + "/bin/reprise", "echo 'reprise (" + compiler + " version 1)'");
  }

  void have_apt(const std::string& default_boost, const std::string& versions) const {
    stand_in("bin/dpkg-query", "exit 1");
    stand_in("bin/dpkg-deb", "mkdir -p usr/include");
    stand_in("bin/apt-get", formatted("echo \"apt-get $*\" >>{}; [ $1 != download ] || : >a.deb",
                                      (scratch / "calls").string()));
    stand_in("bin/apt-cache",
             formatted("[ $1 = policy ] && echo '  Candidate: {}' ||\n"
                       "for v in {}; do echo libboost$v-dev; echo libboost$v-all-dev; done",
                       default_boost, versions));
  }

  void have_boost(std::string_view version) const {
    scratch.write("usr/include/boost/version.hpp",
                  formatted("#define BOOST_LIB_VERSION \"{}\"\n", version));
  }

  std::string dev(int status, const std::string& command, const std::string& variables = {}) const {
    const std::string output =
        scratch.expect(status, "env -i PATH=$PWD/bin HOME=$PWD " + variables + " ./dev " + command);
    return output + scratch.read("calls");
  }

  Scratch scratch;
};

TEST_F(Dev, VerifyInstallsOnlyWhatItNeedsAndTakesTheDefaultBoostIfThatIsNewEnough) {
  have_apt("1.83.0.2+b2", "1.83 1.88");
  dev(0, "verify");
  EXPECT_EQ(
      scratch.expect(0, "sed -n 's/.* --no-remove //p' calls | tr ' ' '\\n' | sort -u | xargs"),
      "clang g++ libboost-dev libcli11-dev libfast-float-dev libfmt-dev libxxhash-dev "
      "ninja-build\n");
}

TEST_F(Dev, LetsAptRemovePackagesOnlyWhenToldTo) {
  have_apt("1.83.0.2", "1.83");
  EXPECT_THAT(dev(0, "build"), AllOf(HasSubstr(" --no-remove "), Not(HasSubstr(" --remove "))));
  scratch.write("calls", "");
  EXPECT_THAT(dev(0, "build", "REPRISE_MAY_REMOVE_PACKAGES=ON"),
              AllOf(HasSubstr(" --remove "), Not(HasSubstr(" --no-remove "))));
}

TEST_F(Dev, TakesTheNewestBoostWhereTheDefaultIsTooOld) {
  have_apt("1.74.0.3", "1.74 1.100 1.81");
  EXPECT_THAT(dev(0, "build"), ContainsRegex("apt-get install[^\n]* libboost1.100-dev"));
}

TEST_F(Dev, KeepsABoostThatIsThere) {
  have_apt("1.83.0.2", "1.83 1.88");
  have_boost("1_88");
  EXPECT_THAT(dev(0, "build"), Not(HasSubstr("libboost")));
}

TEST_F(Dev, LeavesAnOldBoostInPlaceAndUnpacksANewOneBesideIt) {
  have_apt("1.74.0.3", "1.74 1.81");
  have_boost("1_74");
  EXPECT_THAT(dev(0, "build"),
              AllOf(HasSubstr("download -qq libboost1.81-dev"),
                    Not(ContainsRegex("apt-get install[^\n]*boost")),
                    ContainsRegex("--preset release with [^\n]*/reprise/boost/usr/include")));
}

TEST_F(Dev, SaysSoIfAptHasNoBoostThatIsNewEnough) {
  have_apt("1.74.0.3", "1.74");
  EXPECT_THAT(dev(2, "build"),
              AllOf(HasSubstr("Boost 1.81 or later"), Not(HasSubstr("apt-get install"))));
}

TEST_F(Dev, OnMacOsTakesHomebrewsLibrariesAndItsGccForTheSecondCompiler) {
  stand_in("bin/uname", "echo Darwin");
  stand_in("bin/g++", "");
  stand_in("gcc/bin/g++-15", "");
  stand_in("bin/brew", R"(case $1 in
    list) [ $3 = fmt ] ;;
    --prefix) echo $PWD/gcc ;;
    *) echo "brew $*" >>calls ;;
  esac)");
  compiled_by("release", "Clang");
  EXPECT_THAT(dev(0, "verify"),
              AllOf(HasSubstr("brew install ninja boost fast_float xxhash cli11\n"),
                    HasSubstr("brew install gcc\n"),
                    ContainsRegex("--preset gcc -DCMAKE_CXX_COMPILER=[^ ]*g[+][+]-15")));
}

TEST_F(Dev, ElsewhereNamesTheProgramsThatAreMissing) {
  EXPECT_THAT(dev(2, "verify"), HasSubstr("to do it: ninja g++\n"));
  for (const char* program : {"bin/ninja", "bin/g++", "bin/clang++"}) stand_in(program, "");
  dev(0, "verify");
}

TEST_F(Dev, TakesCmakeAndGccFromCondaForgeOnlyWhereTheSystemsAreTooOld) {
  have_apt("1.83", "");
  stand_in("bin/micromamba", "echo \"micromamba $*\" >>calls; mkdir -p $5");
  stand_in("bin/cmake", "echo cmake version 4.10.1");
  stand_in("bin/g++", "echo 16.2.0");
  EXPECT_THAT(dev(0, "build"), Not(HasSubstr("micromamba")));
  stand_in("bin/cmake", "echo cmake version 3.25.1");
  stand_in("bin/g++", "echo 12");
  EXPECT_THAT(dev(0, "build"), AllOf(HasSubstr("cmake>=4.4"), HasSubstr("gxx>=16")));
}

TEST_F(Dev, VerifyRefusesOneCompilerAgreeingWithItself) {
  have_apt("1.83", "");
  compiled_by("clang", "GNU C++");
  EXPECT_THAT(dev(2, "verify"), HasSubstr("one each"));
}

}  // namespace
}  // namespace reprise::testing
