#include <reprise/origin/built_source.hpp>

#include <gmock/gmock.h>

#include "support/support.hpp"

namespace reprise::testing {
namespace {

TEST(SourceText, CodeHasNoCommentsOrSpacesOutsideItsStrings) {
  const SourceText text("a = 1; /* one\r\n two */ b = '\"'; // c\nf(\"x \\\" /* // y\", 2 /**/);");
  EXPECT_THAT(text.code, ::testing::ElementsAre("a=1;", "b='\"';", "f(\"x \\\" /* // y\",2);"));
  EXPECT_EQ(text.lines.at(0), "a = 1; /* one");
}

TEST(SourceText, OneFromGitMustFitTheLinesThatWereBuilt) {
  const Scratch scratch;
  scratch.write("a.c", "// Starts.\nstart();\n");
  scratch.expect(0,
                 "git init -q && git add a.c && git -c user.name=t -c user.email=t@example.org "
                 "commit -qm x && touch -d tomorrow program && rm a.c");
  const auto lines_for = [&](const LinesWithCode& built) {
    return source_as_built(scratch / "a.c", scratch / "program", &built).lines.size();
  };
  EXPECT_EQ(lines_for({{2, {1, 6}}}), 2U);
  EXPECT_EQ(lines_for({{1, {1}}}), 0U);
  EXPECT_EQ(lines_for({{2, {20}}}), 0U);
  EXPECT_EQ(lines_for({{3, {1}}}), 0U);
  scratch.expect(0, "touch -d 2001-01-01 program");
  EXPECT_EQ(lines_for({{2, {1, 6}}}), 0U) << "it was built before git knew the file";
}

}  // namespace
}  // namespace reprise::testing
