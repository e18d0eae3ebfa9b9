#include "tools/play.hpp"

#include "events/wording.hpp"
#include "tools/performance.hpp"

#include <throng/device_output.hpp>

#include <chrono>
#include <ostream>
#include <thread>

namespace throng::tools {
namespace {

using events::to_text;
using namespace std::chrono_literals;

constexpr auto kPollInterval = 10ms;
/// How far the device may run ahead of the polling before notices are lost.
constexpr double kLongestStallSeconds = 10;
/// Longer than what a device holds back, wireless headphones included.
constexpr auto kDrainTime = 300ms;

/// For a file that is not audio. Its name counts only here, to choose the more useful error.
bool is_meant_as_scene(const std::filesystem::path& file) {
  if (file.extension() == ".toml" || file.extension() == ".TOML") return true;
  events::Problems ignored;
  const std::optional<events::Node> document = events::read_document(file, file, ignored);
  return document && !document->as<events::Table>()->entries.empty();
}

Result<Scene> load(const PlayFileOptions& options, std::ostream& log) {
  Result<Scene> audio = scene_of_audio_file(options.file, options.loop);
  if (audio || !is_meant_as_scene(options.file)) return audio;
  Result<Scene> scene = load_scene(options.file, Purpose::perform, log);
  if (!scene || !options.loop) return scene;
  return Error{to_text(options.file) + ": is a scene, and --loop is for audio files; " +
               "set loop = true on its sounds instead"};
}

/// Tells of underruns as they happen, but at most once a second.
class UnderrunWarner {
 public:
  UnderrunWarner(const std::filesystem::path& file, const Mixer& mixer, std::ostream& log)
      : name_(to_text(file)), mixer_(mixer), log_(log) {}

  void update() {
    if (mixer_.now() >= quiet_until_) flush();
  }

  void flush() {
    const std::uint64_t underruns = mixer_.stats().underruns;
    if (underruns == told_) return;
    const int rate = mixer_.config().sample_rate;
    log_ << name_ << ": warning: " << events::counted(underruns - told_, "underrun") << " by "
         << mixer_.now() / rate + 1 << " s; a stream could not be read in time\n";
    told_ = underruns;
    quiet_until_ = mixer_.now() + rate;
  }

 private:
  std::string name_;
  const Mixer& mixer_;
  std::ostream& log_;
  std::uint64_t told_ = 0;
  std::int64_t quiet_until_ = 0;
};

}  // namespace

Result<void> play(const PlayFileOptions& options, std::ostream& log) {
  const Result<Scene> scene = load(options, log);
  if (!scene) return scene.error();
  const auto made = Performance::create(
      *scene,
      {.max_simd = options.max_simd,
       .frames_between_updates = to_frame(kLongestStallSeconds, scene->bank.config.sample_rate)});
  if (!made) return made.error();
  Performance& performance = **made;

  DeviceOutput speakers(performance.mixer());
  speakers.open();
  UnderrunWarner underruns(options.file, performance.mixer(), log);
  Result<void> streams;
  for (bool is_over = false; streams && !is_over;) {
    std::this_thread::sleep_for(kPollInterval);
    const DeviceStatus status = speakers.status();
    if (status.state == DeviceState::no_device) {
      return Error{to_text(options.file) + ": no sound device (" + status.reason + ")"};
    }
    is_over = performance.is_over();
    streams = performance.update_report().check_streams();
    underruns.update();
  }
  underruns.flush();
  // After a failure too, since what came before it is still on its way.
  std::this_thread::sleep_for(kDrainTime);
  return streams;
}

}  // namespace throng::tools
