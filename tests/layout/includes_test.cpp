// Includes point one way, so that each folder can be read knowing only those before it.
#include "support/support.hpp"

#include <fstream>

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::testing {
namespace {

using ::testing::IsEmpty;

// A folder may include itself and those of earlier layers. A name with .hpp is a top-level header.
const std::vector<std::set<std::string>> layers{
    {"reprise.h"},
    {"base"},
    {"math", "json"},
    {"state"},
    {"sim"},
    {"save"},
    {"save.hpp"},
    {"economy"},
    {"economy.hpp"},
    {"idle", "world"},
    {"platform", "formats"},
    {"recorder.hpp"},
    {"recorder", "run"},
    {"debug"},
    {"origin", "describe"},
    {"compare"},
    {"checks"},
    {"builds"},
    {"search"},
    {"report"},
    {"cli"},
    {"harness.hpp"},
};

// A file, or a folder with its slash, and what it may include out of turn.
const std::multimap<std::string, std::string> exceptions{
    {"base/portable_math.hpp", "math"},  // The released name of math/portable.hpp.
    {"reprise.h", "base"},               // For one header in C.
};

std::string first_part(const std::string& path) { return path.substr(0, path.find('/')); }

std::size_t layer_of(const std::string& part) {
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    if (layers[layer].contains(part)) return layer;
  }
  throw std::runtime_error(part + " is in no layer; give it one in this test");
}

// Both paths are relative to a reprise/ folder.
bool may_include(const std::string& file, const std::string& header) {
  const std::string from = first_part(file);
  const std::string to = first_part(header);
  return layer_of(to) < layer_of(from) || from == to ||
         std::any_of(
             exceptions.begin(), exceptions.end(),
             [&](const auto& each) { return file.starts_with(each.first) && to == each.second; });
}

TEST(Includes, TheRuleRefusesOneThatPointsUpOrSideways) {
  EXPECT_TRUE(may_include("checks/verify.cpp", "compare/locate.hpp"));
  EXPECT_FALSE(may_include("compare/locate.cpp", "checks/table.hpp"));
  EXPECT_FALSE(may_include("formats/trace.cpp", "platform/jobs.hpp"));
  EXPECT_FALSE(may_include("world/trade.cpp", "formats/log.hpp"));
  EXPECT_FALSE(may_include("base/rng.hpp", "math/portable.hpp"));
}

TEST(Includes, AllPointOneWay) {
  constexpr std::string_view start = "#include <reprise/";
  std::vector<std::string> wrong;
  for (const char* tree : {"core/reprise", "harness/reprise"}) {
    const std::filesystem::path root = source_path(tree);
    std::size_t count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
      if (!entry.is_regular_file()) continue;
      const std::string file = entry.path().lexically_relative(root).generic_string();
      std::ifstream stream(entry.path());
      for (std::string line; std::getline(stream, line);) {
        if (!line.starts_with(start)) continue;
        ++count;
        const std::string header = line.substr(start.size(), line.find('>') - start.size());
        if (!may_include(file, header))
          wrong.emplace_back(file).append(" includes ").append(header);
      }
    }
    EXPECT_GT(count, 100U) << tree;
  }
  EXPECT_THAT(wrong, IsEmpty());
}

}  // namespace
}  // namespace reprise::testing
