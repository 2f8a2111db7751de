// A check replays in a fresh process, so the program has to find its own file.
#include "camp.hpp"

namespace reprise::testing {
namespace {

class OwnProgram : public Camp {
 protected:
  static constexpr const char* verify = " verify $PWD/a.replay.jsonl --check reload";
};

TEST_F(OwnProgram, IsFoundWithNoProcAndUnderAnotherName) {
  const std::string hide_proc = "unshare -rm bash -c \"mount -t tmpfs none /proc && ";
  if (scratch.run(hide_proc + "true\"").status != 0) GTEST_SKIP() << "no namespace can be made";
  shell(0, hide_proc + "exec -a other bin/camp" + verify + '"');
}

TEST_F(OwnProgram, IsFoundAfterTheGameHasLeftTheFolderThatItWasStartedFrom) {
  scratch.expect(0, "mkdir assets/assets");  // Each replay moves down again.
  shell(0, std::string("HABITS=leaves-before-main bin/camp") + verify);
}

TEST_F(OwnProgram, IsNotTakenForTheLoaderThatStartedIt) {
  shell(0, std::string("$(ldd bin/camp | awk '/ld-linux/ {print $1}') bin/camp") + verify);
}

}  // namespace
}  // namespace reprise::testing
