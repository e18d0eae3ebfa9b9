// This program is built as with THRONG_WITH_DECODERS=OFF, and links no codec library.

#include <throng/offline.hpp>

#include "tests/assets/audio_bytes.hpp"
#include "tests/assets/own_parts.hpp"
#include "tests/support/signals.hpp"

namespace throng::test {
namespace {

TEST(WithoutDecoders, TheGamesOwnLoadsAndStreams) {
  const Samples samples = noise(0.5f, 50'000);
  const auto entry = std::make_shared<PackEntry>(raw_file(samples));
  for (const bool stream : {false, true}) {
    auto clip = load_clip(entry, {.stream = stream, .codecs = {std::make_shared<RawCodec>()}});
    ASSERT_TRUE(clip) << clip.error().message;
    Mixer mixer;
    mixer.play(mixer.add_sound(*clip, {.bus = Bus::ui}), {.pan = -1});
    EXPECT_LT(largest_difference(channel(render_offline(mixer, 50'000), 0), samples), 1e-4);
  }
}

TEST(WithoutDecoders, AnErrorNamesTheOptionThatIsOff) {
  const std::pair<std::string, const char*> files[] = {
      {wav(fmt_chunk() + chunk("data", ramp(100))), "THRONG_WITH_SNDFILE"},
      {std::string("fLaC\x80\0\0\x22", 8) + std::string(34, '\0'), "THRONG_WITH_FLAC"},
      {"\xFF\xFB\x90\x64" + std::string(413, '\0'), "THRONG_WITH_MP3"},
      {"OggS", "THRONG_WITH_VORBIS"}};
  for (const auto& [bytes, option] : files) {
    expect_error(load_clip(std::make_shared<PackEntry>(bytes)), "game.pak/theme",
                 std::string("this build of Throng has no decoder for it; turn on ") + option);
  }
}

}  // namespace
}  // namespace throng::test
