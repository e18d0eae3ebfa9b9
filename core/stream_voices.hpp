#pragma once

#include "core/stream_feeder.hpp"
#include "core/voice_pool.hpp"
#include "dsp/frame_ring.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace throng::core {

/// Keeps each streaming voice in step with the ring that it reads. Audio thread.
///
/// A voice is mixed only if its ring holds this tick and a fade after it. So whenever it is cut,
/// or the frames stop coming, the fade is still there to be played.
class StreamVoices {
 public:
  enum class Readiness : std::uint8_t {
    ready,
    /// Its first frames, or those after a seek, have not come yet.
    waiting,
    /// It was ready in the last tick, or it has waited for too long.
    ran_dry,
    failed,
    /// All of a finished `PcmQueue` has been played.
    finished,
  };

  StreamVoices(const Dimensions& dimensions, StreamFeeder& feeder, EditionTable& editions,
               VoicePool& voices);
  ~StreamVoices();
  StreamVoices(const StreamVoices&) = delete;
  StreamVoices& operator=(const StreamVoices&) = delete;

  /// For offline rendering: missing frames are read on this thread, or waited for.
  void set_waiting(bool waits) noexcept { waits_ = waits; }

  /// The voices that have a stream. `close` moves the last into the place of the one that goes.
  std::span<const std::uint32_t> slots() const noexcept { return slots_; }
  const dsp::RingView& view(const VoiceRecord& voice) const noexcept {
    return streams_[voice.stream].view;
  }

  /// False if the sound plays a `PcmQueue` that has a voice.
  static bool can_open(const SoundData& sound) noexcept;
  /// For a voice that has been let in, and so has a seat under the limit on streams.
  void open(std::uint32_t slot) noexcept;
  void close(VoiceRecord& voice) noexcept;
  /// After the voice has been given another sound with the same clip and extent.
  void carry_over(const VoiceRecord& voice) noexcept;
  /// After the playhead has jumped, or left its loop at once.
  void restart(VoiceRecord& voice) noexcept;
  /// After the playhead has wrapped by so many frames.
  void wrap(const VoiceRecord& voice, std::int64_t frames) noexcept {
    streams_[voice.stream].view.origin += frames;
  }
  /// Has the voice leave its loop at the first seam for which the frames can still be read in time.
  /// False if there is no such haste, and the caller should make it leave now.
  bool plan_exit(VoiceRecord& voice) noexcept;
  bool has_exit(const VoiceRecord& voice) const noexcept {
    return streams_[voice.stream].demand.exit != kNoExit;
  }

  /// Once a tick for each running voice, when its motion is known.
  Readiness prepare(VoiceRecord& voice, Track& track) noexcept;
  /// Once a tick, after mixing: gives back the frames that have been played.
  void end_tick() noexcept;

 private:
  struct Stream {
    Demand demand;
    dsp::RingView view;
    /// In `slots_`.
    std::uint32_t place = 0;
    bool ready = false;
    /// Frames that it may still wait for its first ones before that counts as an underrun.
    int patience = 0;
    /// Since it failed.
    int failed_frames = 0;
    /// Of the last tick in which it was ready.
    dsp::Fixed step = 0;
  };

  std::int64_t playhead(VoiceRecord& voice) noexcept;
  std::int64_t horizon(const VoiceRecord& voice, const Track& track) const noexcept;
  void publish(VoiceRecord& voice) noexcept;
  bool take_supply(const VoiceRecord& voice) noexcept;
  Readiness check_source(VoiceRecord& voice, Track& track) noexcept;
  Readiness check_queue(VoiceRecord& voice, Track& track) noexcept;

  const Dimensions& dimensions_;
  StreamFeeder& feeder_;
  EditionTable& editions_;
  VoicePool& voices_;
  std::vector<Stream> streams_;
  std::vector<std::uint32_t> slots_;
  /// Streams are taken in turn, so that one whose last read still hangs is the last to be reused.
  std::size_t next_stream_ = 0;
  std::uint64_t epoch_ = 0;
  bool waits_ = false;
};

}  // namespace throng::core
