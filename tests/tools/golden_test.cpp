#include "tests/tools/command.hpp"

#include <throng/simd.hpp>

namespace throng::test {
namespace {

const std::filesystem::path kGoldens = kSourceDir / "tests/golden";

std::vector<std::string> golden_scenes() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(kGoldens)) {
    if (entry.path().extension() == ".toml") names.push_back(entry.path().stem().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

class Golden : public Command, public testing::WithParamInterface<std::string> {};

TEST_P(Golden, MatchesOnEveryInstructionSet) {
  const std::string stem = (kGoldens / GetParam()).string();
  for (const Simd simd : supported_simd()) {
    const std::string name(to_string(simd));
    SCOPED_TRACE(name + "; if the change is meant, run ./dev goldens");
    const Exit render = throng("render \"" + stem + ".toml\" -o out.wav --report out.json", name);
    ASSERT_EQ(render.status, 0) << render.err;
    EXPECT_TRUE(contains(render.err, "mixed with " + name)) << render.err;
    const Exit diff = throng("diff \"" + stem + ".wav\" out.wav");
    EXPECT_EQ(diff.status, 0) << diff.out << diff.err;
    EXPECT_EQ(read_file("out.json"), read_file(stem + ".json"));
  }
}

INSTANTIATE_TEST_SUITE_P(Scenes, Golden, testing::ValuesIn(golden_scenes()),
                         [](const auto& scene) { return scene.param; });

}  // namespace
}  // namespace throng::test
