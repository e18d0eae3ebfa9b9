#pragma once

#include <throng/status.hpp>

#include "core/dimensions.hpp"
#include "core/ids.hpp"
#include "core/sound_edition.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace throng::core {

/// A play's checked options.
struct PlayRequest {
  /// The play holds a reference to it, and to its sound.
  SoundEdition* edition;
  /// And one to this, if there is one.
  Emitter emitter;
  std::uint64_t tag;
  std::uint64_t origin;
  std::int64_t at_frame;
  /// Those that are to sound.
  LayerSet layers;
  /// See `SoundEdition::mark_at`.
  std::uint32_t from_mark;
  std::int32_t fade_in_frames;
  float gain;
  float pitch;
  float trim_gain;
  float trim_pitch;
  float pan;
  float lowpass_hz;
  float highpass_hz;
  float send;
  /// Without an emitter.
  Vec3 position;
  float occlusion;
  std::uint8_t priority;
  bool paused;
  /// It has an emitter or a position.
  bool placed;
  bool emitter_is_gone;
};

/// What every thread may know of each voice. A slot is taken by `play`, on any thread, and freed
/// by the audio thread when the voice has ended. Lock-free.
class VoiceSlots {
 public:
  struct Progress {
    VoiceState state;
    /// Which of the sound's routes it is on, and where.
    bool looping;
    std::uint32_t frame;
  };

  explicit VoiceSlots(const Dimensions& dimensions);

  // Any thread.

  /// Takes a slot for each layer, and gives the handle of the first. The game never sees the
  /// others. None if there are too few. An important play may use the reserve.
  Voice take(const PlayRequest& request, bool important) noexcept;
  /// After `take`, when the play is in the queue. Only then may a stop be sent for it.
  void mark_queued(Voice voice) noexcept { change_phase(voice, Phase::taken, Phase::playing); }
  /// After `take`, when the play did not get into the queue.
  void give_back(Voice voice) noexcept;
  /// True for the one caller that turned `is_playing` false.
  bool mark_stopped(Voice voice) noexcept {
    return change_phase(voice, Phase::playing, Phase::stopped);
  }

  bool is_playing(Voice voice) const noexcept { return phase_of(voice) == Phase::playing; }
  /// Playing, or stopped and perhaps still fading.
  bool exists(Voice voice) const noexcept { return phase_of(voice) >= Phase::playing; }
  /// None if the voice does not exist.
  Sound sound_of(Voice voice) const noexcept;
  /// The edition that it plays, and the index of the take. If the voice ends or is renewed
  /// meanwhile, the two may not match.
  std::pair<Edition, std::size_t> take_of(Voice voice) const noexcept;
  /// If the voice has ended, it may be a later voice's.
  Emitter emitter_of(Voice voice) const noexcept {
    return slots_[index_of(voice)].emitter.load(std::memory_order_relaxed);
  }
  std::optional<Progress> progress(Voice voice) const noexcept;

  /// Calls `visit(voice, sound, bus)` for each voice that exists.
  template <class Visit>
  void for_each(Visit visit) const noexcept {
    for (std::uint32_t index = 0; index < states_.size(); ++index) {
      const std::uint64_t state = states_[index].load(std::memory_order_acquire);
      if (static_cast<Phase>(state) < Phase::playing) continue;
      visit(Voice{make_id(static_cast<std::uint32_t>(state >> 32), index)},
            slots_[index].sound.load(std::memory_order_acquire),
            slots_[index].bus.load(std::memory_order_acquire));
    }
  }

  // Audio thread.

  Voice voice_in(std::uint32_t slot) const noexcept;
  const PlayRequest& request(std::uint32_t slot) const noexcept { return slots_[slot].request; }
  /// The slot that was taken for the next layer, if any. Valid when the play comes out of the
  /// queue.
  std::uint32_t next_layer(std::uint32_t slot) const noexcept { return slots_[slot].next_layer; }
  /// For when a play has been given another variation or edition.
  void follow(std::uint32_t slot, const SoundData& take) noexcept;
  void report(std::uint32_t slot, Progress progress) noexcept {
    progress_[slot].store(std::uint64_t{progress.frame} << 32 |
                              (progress.looping ? kLoopingBit : 0) |
                              static_cast<std::uint64_t>(progress.state),
                          std::memory_order_release);
  }
  /// Ends the handle and frees the slot. True unless the game had stopped the voice.
  bool release(Voice voice) noexcept;

 private:
  enum class Phase : std::uint8_t { free, taken, playing, stopped };
  static constexpr std::uint64_t kLoopingBit = 0x100;

  struct Slot {
    std::atomic<Sound> sound;
    std::atomic<Emitter> emitter;
    std::atomic<std::uint32_t> bus;
    std::atomic<std::uint32_t> next_free;
    std::atomic<Edition> edition;
    std::atomic<std::uint32_t> take;
    // Written before the play is queued, and read when it comes out.
    std::uint32_t next_layer;
    PlayRequest request;
  };

  /// The top of a stack of free slots, under a count of changes that defeats ABA.
  struct alignas(64) FreeStack {
    std::atomic<std::uint64_t> top;
  };

  static std::uint64_t state_for(Voice voice, Phase phase) noexcept {
    return make_id(generation_of(voice), static_cast<std::uint32_t>(phase));
  }
  Phase phase_of(Voice voice) const noexcept;
  bool change_phase(Voice voice, Phase from, Phase to) noexcept;
  std::uint32_t pop(FreeStack& stack) noexcept;
  void push(std::uint32_t slot) noexcept;
  void push_layers(std::uint32_t slot) noexcept;

  std::size_t ordinary_slots_;
  /// A generation above a phase.
  std::vector<std::atomic<std::uint64_t>> states_;
  std::vector<Slot> slots_;
  /// Apart from the rest, because the audio thread writes them all on every tick.
  std::vector<std::atomic<std::uint64_t>> progress_;
  FreeStack ordinary_;
  FreeStack reserve_;
};

}  // namespace throng::core
