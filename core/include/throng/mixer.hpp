#pragma once

#include <throng/clip.hpp>
#include <throng/handles.hpp>
#include <throng/layers.hpp>
#include <throng/observer.hpp>
#include <throng/ranges.hpp>
#include <throng/result.hpp>
#include <throng/settings.hpp>
#include <throng/status.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

/// Marks a function that RealtimeSanitizer checks for locks, allocation and I/O.
#if defined(__has_feature)
#if __has_feature(realtime_sanitizer)
#define THRONG_NONBLOCKING [[clang::nonblocking]]
#endif
#endif
#ifndef THRONG_NONBLOCKING
#define THRONG_NONBLOCKING
#endif

namespace throng {

/// Runs on the audio thread before each tick, with the tick's first frame. Playback calls that it
/// makes act in that same tick. It must not lock, allocate, wait or throw.
using TickHook = std::function<void(std::int64_t frame)>;

/// Mixes voices for 1, 2, 6 or 8 speakers. It has no thread, file or device: a backend, or the
/// game's own audio callback, calls `render`. Every other call is safe from any thread at any time.
class Mixer {
 public:
  explicit Mixer(const MixerConfig& config = {});
  /// No call may be under way, so destroy the backend first.
  ~Mixer();
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;

  /// The settings in force: clamped, and with `max_simd` the instruction set in use.
  const MixerConfig& config() const noexcept;

  // Set-up. These may allocate and take a lock that the audio thread never holds.

  /// Gives no sound only if the clip is empty.
  Sound add_sound(const Clip& clip, const SoundSettings& settings = {});
  /// Empty clips are left out. Gives no sound if none is left.
  Sound add_sound(const LayeredSound& sound);
  /// Changes a sound and keeps its handle. Its voices go on from where they are with the new clips
  /// and settings, but gain no layer. False if the sound is unknown or the new one is empty.
  bool replace_sound(Sound sound, const Clip& clip, const SoundSettings& settings = {});
  bool replace_sound(Sound sound, const LayeredSound& replacement);
  /// New plays of it are refused. Its voices play on.
  void remove_sound(Sound sound);
  Sound find_sound(std::string_view name) const;
  /// Empty once it has been removed and its voices have ended.
  std::string name_of(Sound sound) const;

  Group add_group(const GroupSettings& settings);
  /// Sounds that are in the group keep its limit.
  void remove_group(Group group);
  Group find_group(std::string_view name) const;

  /// There is no cap on their number.
  Emitter add_emitter(const EmitterSettings& settings = {});

  Result<Bus> add_bus(const BusSettings& settings);
  /// Changes a bus while it plays: its parent, limit, effects and the rest. Refuses a cycle. An
  /// effect that keeps its name and kind keeps its tail.
  Result<void> configure_bus(Bus bus, const BusSettings& settings);
  std::optional<BusSettings> bus_settings(Bus bus) const;
  /// The handle and name end now. The bus mixes on for as long as a sound or bus feeds it, or
  /// a tail rings. The standard buses stay.
  void remove_bus(Bus bus);
  Bus find_bus(std::string_view name) const;
  /// `effect` is a name in the bus's `effects`, or "compressor". `band` is for an EQ, from 0. The
  /// handle lasts as long as the bus, and follows the name if the effect is replaced.
  Result<Parameter> find_parameter(Bus bus, std::string_view effect, std::string_view key,
                                   int band = 0);

  Result<Snapshot> add_snapshot(const SnapshotSettings& settings);
  /// If it is active, it fades out.
  void remove_snapshot(Snapshot snapshot);
  Snapshot find_snapshot(std::string_view name) const;

  /// The old hook may run once more; `collect` destroys it.
  void set_tick_hook(TickHook hook);
  /// Puts `added` in the place of `removed`, between two ticks. Either may be null. The old one may
  /// run once more; `collect` lets go of it.
  void swap_observer(const std::shared_ptr<Observer>& removed, std::shared_ptr<Observer> added);

  /// The clip that a voice plays, or an empty one if the voice has ended.
  Clip clip_of(Voice voice) const;
  /// Why a voice's stream failed. The last 64 failures are kept.
  std::optional<Error> error_of(Voice voice) const;
  /// The oldest notice that has not been read. Runs `collect` when there is none.
  std::optional<Notice> poll();
  /// Frees what the game has removed and no voice uses any more.
  void collect();
  /// Reads ahead for every streaming voice but those that another thread is reading for. False if
  /// there are none. Only a game with a `StreamSource` and a thread of its own needs to call it.
  bool feed_streams();
  /// A voice whose stream has failed keeps time in silence for this long before it is stopped, in
  /// case `replace_sound` mends it. At first, not at all.
  void set_stream_grace(Seconds grace) noexcept;

  // Playback. These are lock-free, never allocate, and act at the next tick in the order in which
  // they were made. Only `play` can be refused. A setter ignores NaN.

  /// Gives no voice if the sound is unknown, none of its layers is to sound, the position is not
  /// finite or the queue is full.
  /// Limits are applied later, on the audio thread, and reported by a notice.
  Voice play(Sound sound, const PlayOptions& options = {}) noexcept;

  /// With no fade, the voice still takes about 5 ms to fall silent.
  void stop(Voice voice, Seconds fade = {}) noexcept;
  /// Stops every voice of the sound, or of the bus and those below it, scheduled ones included.
  void stop(Sound sound, Seconds fade = {}) noexcept;
  void stop(Bus bus, Seconds fade = {}) noexcept;
  /// The same for every voice of an emitter.
  void stop(Emitter emitter, Seconds fade = {}) noexcept;

  void pause(Voice voice, Seconds fade = {}) noexcept;
  void resume(Voice voice, Seconds fade = {}) noexcept;
  /// Lets a loop end: the voice finishes its lap and plays on through the rest of the clip.
  void release(Voice voice) noexcept;
  /// Past the end, a one-shot finishes and a loop wraps.
  void seek(Voice voice, Seconds position) noexcept;
  /// Each replaces the value in the voice's `PlayOptions`.
  void set_volume_db(Voice voice, float volume_db, Seconds fade = {}) noexcept;
  void set_pitch(Voice voice, float pitch, Seconds fade = {}) noexcept;
  void set_pan(Voice voice, float pan, Seconds fade = {}) noexcept;
  void set_lowpass(Voice voice, float hz, Seconds fade = {}) noexcept;
  void set_highpass(Voice voice, float hz, Seconds fade = {}) noexcept;
  void set_send_db(Voice voice, float send_db, Seconds fade = {}) noexcept;

  // These only overwrite a value that the next tick reads, so any number of them fills no queue.

  void set_position(Emitter emitter, Vec3 position) noexcept;
  /// As many as the shorter span has.
  void set_positions(std::span<const Emitter> emitters, std::span<const Vec3> positions) noexcept;
  /// Where its cones point. Until it has one, they have no effect.
  void set_direction(Emitter emitter, Vec3 direction) noexcept;
  /// In units a second. Only Doppler uses it.
  void set_velocity(Emitter emitter, Vec3 velocity) noexcept;
  /// From 0, for a clear path to the listener, to 1.
  void set_occlusion(Emitter emitter, float amount) noexcept;
  /// For the sounds whose curves name it. False if `kMaxGameParameters` others have been set.
  bool set_parameter(GameParameter parameter, float value, Seconds fade = {}) noexcept;
  /// For the voices of one emitter, in place of the mixer's value. False if the emitter is gone or
  /// has `kMaxEmitterParameters` others.
  bool set_parameter(Emitter emitter, GameParameter parameter, float value,
                     Seconds fade = {}) noexcept;
  /// `index` is below `kMaxListeners`. Setting a listener adds it. A voice is as loud as at the
  /// nearest.
  void set_listener(const Listener& listener, int index = 0) noexcept;
  void set_listener_2d(const Listener2D& listener, int index = 0) noexcept;
  /// Listener 0 stays.
  void remove_listener(int index) noexcept;
  /// Its loops fade out. Its one-shots, and loops that have been released, ring out where it was.
  void remove_emitter(Emitter emitter, Seconds fade = Seconds(0.1)) noexcept;

  /// A state of the bus, which the buses below it and new voices inherit.
  void pause(Bus bus, Seconds fade = {}) noexcept;
  void resume(Bus bus, Seconds fade = {}) noexcept;
  /// The designer's volume.
  void set_volume_db(Bus bus, float volume_db, Seconds fade = {}) noexcept;
  /// The player's level, linear from 0 to 1. It comes after the bus's effects.
  void set_level(Bus bus, float level, Seconds fade = {}) noexcept;
  /// Multiplies the pitch of its voices, and those of the buses below.
  void set_pitch(Bus bus, float pitch, Seconds fade = {}) noexcept;
  /// Does nothing unless `from` has a send to `to`.
  void set_send_db(Bus from, Bus to, float volume_db, Seconds fade = {}) noexcept;
  void set_parameter(Parameter parameter, float value, Seconds fade = {}) noexcept;
  /// Stops the voices of the bus and those below it, and ends the tails of their effects. What they
  /// have sent to other buses rings on.
  void clear(Bus bus) noexcept;
  /// For a player who hears with one ear: the whole mix, alike in front left and right.
  void set_mono(bool mono) noexcept;

  /// Makes `has_played` true, for a play that a hook or an observer is about to make.
  void expect_play() noexcept;

  /// With no fade given, the snapshot's own. Starts are not counted: one stop ends it.
  void start(Snapshot snapshot, std::optional<Seconds> fade = {}) noexcept;
  void stop(Snapshot snapshot, std::optional<Seconds> fade = {}) noexcept;
  /// Applies a part of it, from 0, which is `stop`, to 1, which is `start`.
  void set_amount(Snapshot snapshot, float amount, Seconds fade = {}) noexcept;

  // Queries. These are lock-free and never allocate.

  /// True from the return of `play` until `stop` is called or the voice ends. Paused, virtual and
  /// scheduled voices are playing.
  bool is_playing(Voice voice) const noexcept;
  /// True if that holds for any voice of the sound.
  bool is_playing(Sound sound) const noexcept;
  /// True once any play has been queued. Backends wait for it to open the device.
  bool has_played() const noexcept;

  /// The last values that were set, even if their fades are still under way.
  float volume_db(Bus bus) const noexcept;
  float level(Bus bus) const noexcept;
  float pitch(Bus bus) const noexcept;
  bool is_paused(Bus bus) const noexcept;
  /// Changes with each `stop` or `clear` of the bus or one above it, also while it has no voice.
  std::uint32_t stop_count(Bus bus) const noexcept;
  float parameter(Parameter parameter) const noexcept;
  float amount(Snapshot snapshot) const noexcept;
  bool is_mono() const noexcept;

  /// As of the last tick.
  VoiceInfo info(Voice voice) const noexcept;
  /// The voice that would give way to a play on this bus. None while there is room, or if the
  /// rule is `refuse`.
  Voice next_victim(Bus bus) const noexcept;
  Meter meter(Bus bus) const noexcept;
  Stats stats() const noexcept;
  /// The mixer's clock: the first frame of the next tick.
  std::int64_t now() const noexcept;
  /// Frame `n` of the clock is frame `n + latency_frames()` of the output.
  int latency_frames() const noexcept;
  /// The most voices that can be queued, scheduled or alive at once.
  std::size_t voice_capacity() const noexcept;

  // The audio thread.

  /// Fills a buffer of any number of whole frames, `config().channels` interleaved. One thread at
  /// a time. It never locks, allocates, frees, waits or does I/O.
  void render(std::span<float> interleaved) noexcept THRONG_NONBLOCKING;
  /// The same for offline work. It waits for streams, so its output does not depend on timing.
  void render_waiting(std::span<float> interleaved);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace throng
