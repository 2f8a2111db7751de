#include <reprise/formats/config.hpp>
#include <reprise/json/parse.hpp>

#include <gmock/gmock.h>

namespace reprise::testing {
namespace {

TEST(Config, NamesAFileWhereverItHasThatKey) {
  EXPECT_TRUE(names_a_file(parse_json(R"({"$file":"a.json"})", "config")));
  EXPECT_TRUE(names_a_file(parse_json(R"({"maps":[1,{"big":{"$file":"a.json"}}]})", "config")));
  EXPECT_FALSE(names_a_file(parse_json(R"({"title":"$file","maps":[{}]})", "config")));
}

}  // namespace
}  // namespace reprise::testing
