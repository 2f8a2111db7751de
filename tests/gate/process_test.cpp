// Hangs, crashes, and commands that are stopped.
#include "gate/camp.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace reprise::testing {
namespace {

class Processes : public Camp {
 protected:
  static bool comes_true(FunctionRef<bool()> condition) {
    for (int tries = 0; tries < 3000 && !condition(); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return condition();
  }

  /// Starts the command, and sends it the signal once a replay hangs. Not through a shell's &,
  /// which would make it ignore SIGINT.
  void stop_once_it_hangs(const std::string& command, int signal) const {
    std::filesystem::remove(scratch / "hung.pids");
    const std::string line = "cd '" + scratch.path().string() +
                             "' && PATH=$PWD/bin:$PATH TMPDIR=$PWD/tmp HABITS=hangs exec " +
                             command + " >out 2>&1";
    const pid_t parent = fork();
    if (parent == 0) {
      std::signal(signal, SIG_DFL);
      execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
      _exit(127);
    }
    EXPECT_TRUE(comes_true([&] { return scratch.run("test -s hung.pids").status == 0; }));
    kill(parent, signal);
    int status = 0;
    waitpid(parent, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal) << scratch.read("out");
  }

  bool no_replay_runs() const {
    return scratch.run("for pid in $(cat hung.pids); do ps -o stat= -p $pid; done | grep -v Z")
               .status == 1;
  }

  bool is_tidy() const { return std::filesystem::is_empty(scratch / "tmp"); }
};

TEST_F(Processes, TheTimeOutHoldsWhereverAReplayHangs) {
  for (const auto& [habit, place] : {std::pair{"spins", "tick 1"},
                                     {"hangs-in-destructor", "system (destroy)"},
                                     {"hangs-at-exit", "hung as it exited"}}) {
    EXPECT_THAT(camp(1, habit, "verify . --timeout 1"), AllOf(HasSubstr("hung"), HasSubstr(place)));
  }
  EXPECT_THAT(camp(1, "hangs", "run a.replay.jsonl --timeout 1"), HasSubstr("hung"));
  EXPECT_THAT(diff(2, "", "hangs-before-main", "--timeout 1"),
              HasSubstr("hung before its first tick"));
}

TEST_F(Processes, ACrashOrAHangWhileRecordingKeepsTheLogSoFar) {
  for (const char* habit : {"crashes", "hangs"}) {
    EXPECT_THAT(
        camp(1, habit, "record camp --bot --ticks 40 --timeout 1 --force -o a.replay.jsonl"),
        HasSubstr("tick 9, system mishap"));
    EXPECT_THAT(camp(0, "", "check a.replay.jsonl"), HasSubstr("3 inputs"));
    EXPECT_FALSE(std::filesystem::exists(scratch / "a.golden"));
  }
}

TEST_F(Processes, CtrlCLeavesNoReplayAndNoLitter) {
  for (const char* command : {"camp verify .", "camp sweep camp --seeds 1..4",
                              "camp record camp --bot --ticks 20 -o b.replay.jsonl"}) {
    stop_once_it_hangs(command, SIGINT);
    EXPECT_TRUE(is_tidy()) << command;
    EXPECT_TRUE(comes_true([&] { return no_replay_runs(); })) << command;
  }
  // A replay that we killed is no verdict on its seed.
  EXPECT_EQ(shell(0, "ls -A sweep-camp | wc -l; cat sweep-camp/* | wc -l"), "1\n1\n");
}

TEST_F(Processes, AKilledParentLeavesNoReplayEvenBehindAScript) {
  scratch.write("wrapper", "camp \"$@\"; exit $?");
  stop_once_it_hangs("camp diff a.replay.jsonl camp 'sh wrapper'", SIGKILL);
  EXPECT_TRUE(comes_true([&] { return no_replay_runs() && is_tidy(); }));
}

TEST_F(Processes, AGameMayFork) { shell(0, "ulimit -c 0; HABITS=forks camp verify ."); }

TEST_F(Processes, ATemporaryFolderWithNoRoomIsNamed) {
  // A limit on the size of files fails a write as a full disk does, and needs no privilege.
  for (const char* command :
       {"(ulimit -f 1; camp verify .) | cat", "(trap '' XFSZ; ulimit -f 1; camp verify .) | cat",
        "TMPDIR=absent camp verify . | cat"}) {
    EXPECT_THAT(shell(0, command), AllOf(HasSubstr("temporary folder"), HasSubstr("1 in error")));
  }
}

}  // namespace
}  // namespace reprise::testing
