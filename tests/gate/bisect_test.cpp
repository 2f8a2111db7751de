// Histories that mislead a search. A commit's "build" is a script that starts camp with the habits
// that the commit's files list.
#include "gate/camp.hpp"

namespace reprise::testing {
namespace {

class Histories : public Camp {
 protected:
  Histories() {
    scratch.write("repo/make", R"sh(mkdir -p out
printf '#!/bin/sh\nHABITS="%s" exec camp "$@"\n' "$(cat *.habit */*.habit 2>/dev/null | xargs)" >out/game
chmod +x out/game)sh");
    in_repo(0, "git init -q -b main && echo out >.gitignore && commit Start");
  }

  std::string in_repo(int status, const std::string& commands) const {
    return shell(status,
                 "export GIT_AUTHOR_NAME=Test GIT_AUTHOR_EMAIL=test@example.invalid\n"
                 "export GIT_COMMITTER_NAME=Test GIT_COMMITTER_EMAIL=test@example.invalid\n"
                 "commit() { git add -A 2>/dev/null && git commit -q --allow-empty -m \"$1\"; }\n"
                 "set -e; cd repo\n" +
                     commands);
  }

  std::string bisect(int status, const std::string& options = "--program out/game") const {
    return in_repo(
        status,
        "camp bisect ../a.replay.jsonl --good good --bad main --build 'sh make' " + options);
  }

  // The good commit has a meant change, which the branch `side` forked before.
  void fork_before_good() const {
    in_repo(0,
            "git branch side; echo greedy >meant.habit; commit Meant; git tag good\n"
            "git switch -q side; for n in 1 2 3 4; do commit Notes; done");
  }
};

TEST_F(Histories, ABranchThatForkedBeforeTheGoodCommitIsNotBlamedForWhatItLacks) {
  fork_before_good();
  in_repo(0,
          "git switch -q main; git merge -q --no-edit side; echo negative-zero >a.habit; commit "
          "Culprit");
  const std::string report = bisect(1);
  EXPECT_THAT(report, ContainsRegex("first commit that differs is [0-9a-f]+ Culprit"));
  EXPECT_THAT(in_repo(0, reproduce_in(report)), ContainsRegex("^[0-9a-f]{16}\n"));
}

TEST_F(Histories, ACulpritOnSuchABranchIsStillFound) {
  fork_before_good();
  in_repo(0,
          "echo negative-zero >a.habit; commit Culprit; commit Notes\n"
          "git switch -q main; commit Other; git merge -q --no-edit side; commit Last");
  EXPECT_THAT(bisect(1),
              ContainsRegex("differs is [0-9a-f]+ Culprit\nIt came in by [0-9a-f]+ Merge"));
}

TEST_F(Histories, AMergeThatIsItselfAtFaultIsNamed) {
  fork_before_good();
  in_repo(0,
          "git switch -q main; git merge -q --no-commit side; echo negative-zero >a.habit; commit "
          "Joined");
  EXPECT_THAT(bisect(1), ContainsRegex("differs is [0-9a-f]+ Joined"));
}

TEST_F(Histories, EachCommitIsBuiltWithItsOwnSubmodule) {
  in_repo(0,
          "git init -q rules; (cd rules; commit First); commit Add; git tag good; commit Notes\n"
          "(cd rules; echo greedy >a.habit; commit Second); commit Bump; commit Notes");
  EXPECT_THAT(bisect(1), ContainsRegex("differs is [0-9a-f]+ Bump"));
  in_repo(0, "git tag -f good; rm -rf rules; commit Drop");
  EXPECT_THAT(bisect(1), ContainsRegex("differs is [0-9a-f]+ Drop"));
}

TEST_F(Histories, EditsThatAreInNoCommitAreMentioned) {
  in_repo(0, "touch a.habit; commit Add; git tag good; commit Notes; echo greedy >a.habit");
  EXPECT_THAT(bisect(0), HasSubstr("uncommitted edits, which were not built or compared: a.habit"));
}

TEST_F(Histories, AFailureOfGitEndsTheSearch) {
  in_repo(0,
          "git tag good; echo lost >note; commit Note; object=$(git rev-parse HEAD:note)\n"
          "git rm -q note; echo greedy >a.habit; commit Culprit\n"
          "rm -f .git/objects/$(echo $object | sed 's,..,&/,')");
  EXPECT_THAT(bisect(2), AllOf(HasSubstr("git checkout"), Not(HasSubstr("The change is in"))));
}

TEST_F(Histories, TheUsersOwnProgramAndFoldersAreLeftAlone) {
  in_repo(0,
          "git tag good; echo greedy >a.habit; commit Culprit; sh make\n"
          "git clone -q . ../mine/tree; echo mine >../mine/tree/make; cp out/game ../game");
  EXPECT_THAT(bisect(1, "--program $PWD/out/game"), HasSubstr("Culprit"));
  EXPECT_THAT(bisect(2, "--program $PWD/../game"), HasSubstr("inside the repository"));
  bisect(2, "--program ../../../out/game");
  EXPECT_THAT(bisect(2, "--program out/game --cache ../mine"), HasSubstr("leaves it alone"));
  in_repo(0, "test -x out/game && test -x ../game && grep -qx mine ../mine/tree/make");
}

}  // namespace
}  // namespace reprise::testing
