#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace throng::test {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

const fs::path root = THRONG_SOURCE_DIR;

/// Without their indentation.
Lines lines_of(const fs::path& path) {
  Lines lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);)
    lines.push_back(line.erase(0, line.find_first_not_of(' ')));
  return lines;
}

std::vector<fs::path> pages() {
  std::vector<fs::path> all{root / "README.md", root / "CHANGELOG.md"};
  for (const auto& entry : fs::directory_iterator(root / "docs")) all.push_back(entry.path());
  return all;
}

TEST(Docs, QuoteTheirCodeFromFilesThatAreTested) {
  const std::string marker = "<!-- from: ";
  int blocks = 0;
  for (const fs::path& page : pages()) {
    const Lines lines = lines_of(page);
    for (auto fence = lines.begin(); fence != lines.end(); ++fence) {
      if (*fence != "```cpp" && *fence != "```toml") continue;
      SCOPED_TRACE(page.string() + ":" + std::to_string(fence - lines.begin() + 1));
      const std::string& above = *(fence - 1);
      ASSERT_TRUE(above.starts_with(marker)) << "say where the block is from";
      const Lines source =
          lines_of(root / above.substr(marker.size(), above.rfind(' ') - marker.size()));
      const auto end = std::find(fence, lines.end(), "```");
      EXPECT_TRUE(std::search(source.begin(), source.end(), fence + 1, end) != source.end());
      ++blocks;
    }
  }
  EXPECT_GT(blocks, 0);
}

TEST(Docs, LinkToFilesThatExist) {
  int links = 0;
  for (const fs::path& page : pages()) {
    for (const std::string& line : lines_of(page)) {
      for (auto at = line.find("]("); at != std::string::npos; at = line.find("](", at + 2)) {
        const std::string target = line.substr(at + 2, line.find_first_of("#)", at) - at - 2);
        if (target.find_first_of(": ") != std::string::npos) continue;
        EXPECT_TRUE(fs::exists(page.parent_path() / target)) << page << " links to " << target;
        ++links;
      }
    }
  }
  EXPECT_GT(links, 0);
}

}  // namespace
}  // namespace throng::test
