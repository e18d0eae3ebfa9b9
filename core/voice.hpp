#pragma once

#include "core/bus_graph.hpp"
#include "core/sound_edition.hpp"
#include "core/voice_slots.hpp"
#include "dsp/envelope.hpp"
#include "dsp/ramp.hpp"
#include "dsp/resampler.hpp"

#include <cstdint>

// The audio thread's two records of a voice. Most ticks touch only its `Track`.

namespace throng::core {

/// What it takes to rank a running voice and keep its time. Tracks lie side by side.
struct Track {
  dsp::Fixed position;
  /// How far it moves in this tick.
  dsp::Fixed advance;
  dsp::Fixed end;
  const dsp::Envelope::Cell* cells;
  /// The most that the voice's own gain reaches in this tick.
  float gain;
  /// 1 if it would outrun the envelope's view ahead before a fade-in was over, otherwise 0.
  float outruns;
  /// Its claims are out of date once less than this remains. 0 if none depends on that.
  float reweigh_below;
  std::uint32_t first_cell;
  std::uint32_t slot;
  std::uint16_t bus;
  std::uint8_t priority;
  std::uint8_t shift;
  /// Ticks for which it displaces no voice of its priority.
  std::uint8_t hold_ticks;
  bool real;
  /// This is its first tick.
  bool fresh;
  bool looping;

  const dsp::Envelope::Cell& ahead() const noexcept {
    return cells[(position >> shift) - first_cell];
  }
  bool has_outdated_claims() const noexcept {
    return reweigh_below != 0 && ahead().remaining < reweigh_below;
  }
};

enum class Stage : std::uint8_t {
  free,
  /// Not yet judged: it counts against no limit.
  pending,
  living,
  /// Fading out after a stop. Of the limits, it counts only against the tracked table.
  stopping,
  /// It runs out within this tick, and has left the limits in the same way.
  finishing,
};

/// All the rest, kept by slot.
struct alignas(64) VoiceRecord {
  static constexpr std::uint32_t kNoTrack = ~std::uint32_t{0};
  static constexpr std::uint16_t kNoStream = 0xFFFF;

  /// Its random factors.
  struct Spread {
    float pitch;
    float gain;
  };

  void reset(Voice voice, const PlayRequest& request, const SoundData& take,
             Spread spread) noexcept;
  /// For a voice with no track. See `SoundEdition::mark_at`.
  void rest_at(std::uint32_t mark) noexcept;
  /// Keeps all that the game has set. The caller sees to the playhead.
  void change_sound(const SoundData& take) noexcept;

  const Route& route() const noexcept { return sound->route(looping); }
  bool streams() const noexcept { return stream != kNoStream; }

  bool has_strip() const noexcept { return sounding && (placed || shaped); }

  /// `factor` multiplies the sound's pitch.
  void aim_pitch(float factor, int frames) noexcept;
  void aim_lowpass(float hz, int frames) noexcept;
  void aim_highpass(float hz, int frames) noexcept;
  /// How it moves while its pitch stands still.
  dsp::Motion steady_motion() const noexcept;
  /// The gain by which it is judged: where it is heading, if no stop or pause comes.
  float target_gain() const noexcept {
    return sound->gain * play_gain() * (leads_stack ? 1 : stack.target());
  }
  /// What sets it apart from other plays of its sound.
  float play_gain() const noexcept { return volume.target() * gain_scale * steer.gain; }
  float bend_goal() const noexcept { return doppler_goal * steer.pitch; }
  bool ramping() const noexcept;
  /// Moves the ramps on by a tick's `frames`, and sets `motion` and `goal` for them. Returns the
  /// gain by which it is ranked: the most that it reaches on the way.
  float advance_ramps(int frames, Sweep bus_pitch, const Dimensions& dimensions) noexcept;

  /// In its first tick, after `advance_ramps`.
  void start_with_stack_gain(float gain) noexcept;

  // For mixing, in one cache line.

  const SoundData* sound = nullptr;
  dsp::Motion motion;
  /// The gains at the start of this tick, and those to head for.
  dsp::StereoGain applied{};
  dsp::StereoGain goal{};
  dsp::Settling settling;
  /// None while it is pending or paused.
  std::uint32_t track = kNoTrack;
  /// Frames of this tick that pass before it starts.
  std::int16_t delay = 0;
  /// Its index in `StreamVoices`, from when it is let in.
  std::uint16_t stream = kNoStream;
  /// Its index in `VoiceMixer`, if it has one.
  std::uint16_t strip = 0;
  std::uint8_t laps = 0;
  /// Until it is released.
  bool looping = false;
  Stage stage = Stage::free;
  std::uint8_t priority = 0;
  /// It was mixed in the last tick, so it cannot be cut without a fade.
  bool sounding = false;
  /// It has lost its place under a limit that lets it live on unmixed.
  bool benched = false;
  /// It has a position.
  bool placed = false;
  /// It has sends, or has had a filter of its own.
  bool shaped = false;
  /// It is stopping because its emitter has gone.
  bool orphaned = false;
  /// It is the first layer of a play, and has run out. It stays for the others, with no track.
  bool spent = false;

  /// The slot of its play's first layer, which has the handle and sits under the limits.
  std::uint32_t leader = kNoSlot;
  std::uint32_t next_layer = kNoSlot;

  /// Rises with each play that is judged.
  std::uint64_t serial = 0;
  /// While it has no track.
  dsp::Fixed resting_position = 0;
  /// Where the fade of a stop ends. In a leader that is not stopping, where its layers have ended.
  std::int64_t stop_frame = 0;
  /// Of its handle.
  std::uint32_t generation = 0;
  /// This play's spreads and trims, and the sound's pitch.
  float pitch_scale = 1;
  float gain_scale = 1;
  Steer steer;

  dsp::GainFade volume;
  /// The fades of its start and its stop.
  dsp::GainFade life;
  /// The fades of pausing and resuming.
  dsp::GainFade presence;
  dsp::Ramp<dsp::Straight> stack;
  dsp::Ramp<dsp::Geometric> pitch;
  dsp::Ramp<dsp::Straight> pan;
  /// The stricter of its own and the sound's.
  dsp::Ramp<dsp::Geometric> lowpass_hz;
  dsp::Ramp<dsp::Geometric> highpass_hz;
  dsp::GainFade send;
  // More factors of its pitch, as of the end of the tick.
  float bus_factor = 1;
  /// By Doppler and curves. It follows `bend_goal`.
  float bend = 1;
  float doppler_goal = 1;

  /// By a call on the voice itself.
  bool paused = false;
  /// By that, or by its bus.
  bool held = false;
  /// It has had a track.
  bool started = false;
  /// See `Stacking`.
  bool leads_stack = false;

 private:
  double speed_at(double factor) const noexcept;
  void advance_pitch(int frames, Sweep bus_pitch, const Dimensions& dimensions) noexcept;
  float unstacked_gain() const noexcept;
  float gain() const noexcept { return unstacked_gain() * stack.value(); }
  dsp::StereoGain panned(float gain) const noexcept;
};

static_assert(sizeof(VoiceRecord) <= 320);

}  // namespace throng::core
