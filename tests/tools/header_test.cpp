#include "tests/tools/command.hpp"
#include "tests/tools/names.h"

#include <type_traits>

namespace throng::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

class Header : public Command {
 protected:
  Header() { fs::copy_file(kSourceDir / "tests/tools/names.toml", "names.toml"); }
};

// Each comparison compiles only if the id has the right type.
static_assert(audio::tags::kButton == Tag("button") && audio::tags::kPlasma == Tag("plasma"));
static_assert(audio::parameters::kEngineRpm == GameParameter("engine_rpm"));
static_assert(audio::tracks::kBattle == TrackId("battle"));
static_assert(audio::dialogues::kBoss == DialogueId("boss"));
static_assert(audio::dialogues::kWarning == DialogueId("warning"));
static_assert(audio::sounds::kCannon == "cannon" && audio::buses::kWeapons == "weapons");
static_assert(audio::snapshots::kUnderWater == "under_water");
static_assert(audio::load_groups::kMainMenu == "main menu");
static_assert(!std::is_convertible_v<decltype(audio::tags::kGui), EventId>);

static_assert(audio::events::kClass == EventId("class") && audio::events::kNULL == EventId("NULL"));
static_assert(audio::events::k1up == EventId("1up"));
static_assert(audio::events::kIntX == EventId("\"}; int x; /*"));
static_assert(audio::events::kTwoLines == EventId("two\nlines?\?/"));
static_assert(audio::events::kNul1 == EventId("nul\0001"sv));
static_assert(audio::events::kDoorOpen_19847d48b0f139e9 == EventId("door.open"));
static_assert(audio::events::kDoorOpen_abb089906038056a == EventId("door_open"));
static_assert(audio::events::k_a04e7988f15272ae == EventId("爆発"));

TEST_F(Header, IsTheOneThatThisTestCompiles) {
  fs::remove("tone.wav");
  const Exit exit = throng("header names.toml");
  EXPECT_EQ(exit.status, 0) << exit.err;
  EXPECT_EQ(exit.out, read_file(kSourceDir / "tests/tools/names.h"));
}

TEST_F(Header, GivesIdsThatTheDirectorKnows) {
  Mixer mixer;
  Director director{mixer};
  const auto loaded = director.load("names.toml");
  ASSERT_TRUE(loaded) << loaded.error().message;
  Samples out(2 * 1024);

  director.post(audio::events::kGuiOk);  // [event."gui.ok"]
  director.music().set_tag(audio::tags::kFight);

  mixer.render(out);
  EXPECT_EQ(director.music().track(), audio::tracks::kBattle);
  EXPECT_TRUE(director.post(audio::events::kGuiOk));
}

TEST_F(Header, JoinsBanksInOneNamespace) {
  folder.write("a.toml", "event.a.tags = ['both']");
  folder.write("b.toml", "event.b.tags = ['both']");
  const std::string text = throng("header a.toml b.toml --namespace game::ids").out;
  EXPECT_TRUE(text.ends_with(
      "namespace game::ids::events {\ninline constexpr ::throng::EventId kA{\"a\"};\n"
      "inline constexpr ::throng::EventId kB{\"b\"};\n}\n\n"
      "namespace game::ids::tags {\ninline constexpr ::throng::Tag kBoth{\"both\"};\n}\n"))
      << text;
}

TEST_F(Header, LeavesItsOutputAloneIfNothingHasChangedOrOnAnError) {
  ASSERT_EQ(throng("header names.toml -o ids.hpp").status, 0);
  const auto long_ago = fs::last_write_time("ids.hpp") - std::chrono::hours(1);
  fs::last_write_time("ids.hpp", long_ago);
  EXPECT_EQ(throng("header names.toml -o ids.hpp").status, 0);

  folder.write("bad.toml", "[event.a]\nsond = 'x'");
  for (const auto& [arguments, error] : std::initializer_list<BadFile>{
           {"bad.toml -o ids.hpp", "bad.toml:2: event \"a\": unknown key"},
           {"gone.toml -o ids.hpp", "gone.toml: no such file"},
           {"names.toml -o ids.hpp --namespace a:b", "--namespace: use a C++ name"},
           {"names.toml -o ./names.toml", "./names.toml: is the bank"}}) {
    const Exit exit = throng(std::string("header ") + arguments);
    EXPECT_EQ(exit.status, 1);
    EXPECT_TRUE(exit.err.starts_with(error)) << exit.err;
  }
  EXPECT_TRUE(fs::last_write_time("ids.hpp") == long_ago);
  EXPECT_EQ(read_file("ids.hpp"), read_file(kSourceDir / "tests/tools/names.h"));
}

}  // namespace
}  // namespace throng::test
