// Fires the sound in shot.wav a hundred times, and lets at most eight of them ring.

#include <throng/throng.hpp>

#include <chrono>
#include <cstdio>
#include <thread>

using namespace std::chrono_literals;

namespace {

int fail(const throng::Error& error) {
  std::fprintf(stderr, "%s\n", error.message.c_str());
  return 1;
}

}  // namespace

int main() {
  throng::Mixer mixer;                   // 48 kHz stereo, standard buses, limiter on
  throng::DeviceOutput speakers{mixer};  // opens on the first play; no device is not an error

  auto clip = throng::load_clip("shot.wav");
  if (!clip) return fail(clip.error());
  throng::Sound shot = mixer.add_sound(*clip, {.pitch_spread = 0.06f, .max_instances = 8});

  for (int ship = 0; ship < 100; ++ship) mixer.play(shot);  // any thread; fire and forget
  throng::Voice voice = mixer.play(shot, {.volume_db = 3, .pan = -0.5f});
  mixer.stop(voice, 200ms);  // does nothing if it has ended

  while (mixer.is_playing(shot)) std::this_thread::sleep_for(16ms);
  const throng::Stats stats = mixer.stats();
  std::printf("%d plays, at most %d at once\n", static_cast<int>(stats.plays), stats.peak_real);
}
