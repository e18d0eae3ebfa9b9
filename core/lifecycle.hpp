#pragma once

#include "core/bus_graph.hpp"
#include "core/command.hpp"
#include "core/containers.hpp"
#include "core/reporter.hpp"
#include "core/seating.hpp"
#include "core/stacking.hpp"
#include "core/steering.hpp"
#include "core/stream_voices.hpp"
#include "core/voice_mixer.hpp"
#include "core/voice_pool.hpp"
#include "core/voice_slots.hpp"

#include <cstdint>
#include <vector>

namespace throng::core {

/// The parts that the audio thread's voices pass through.
struct VoiceParts {
  const Dimensions& dimensions;
  /// The first frame of the tick.
  const std::int64_t& now;
  const BusGraph& buses;
  SoundTable& sounds;
  VoiceSlots& slots;
  VoicePool& voices;
  Space& space;
  Seating& seating;
  Stacking& stacking;
  Steering& steering;
  StreamVoices& streams;
  VoiceMixer& mixer;
  Reporter& reporter;
};

/// Takes a voice that has been let in through its pauses, seeks and fades to its end. Audio thread.
class Lifecycle : private VoiceParts {
 public:
  explicit Lifecycle(const VoiceParts& parts);

  /// Any command for a voice but its play. Ignores one whose voice has ended.
  void apply(const Command& command) noexcept;

  /// True if the voice's own pause or its bus's holds it.
  bool should_hold(const VoiceRecord& voice) const noexcept;
  /// Sets a seated voice running from `frame`, which is in this tick, unless it is held.
  void begin(std::uint32_t slot, std::int64_t frame) noexcept;
  /// For after a bus has been paused, resumed or moved.
  void follow_buses(int fade_frames) noexcept;
  /// Takes the voice out of the mix, and lets it keep time.
  void silence(std::uint32_t slot, Cut how = Cut::fade) noexcept;
  /// Once a tick, after the commands: fades out the loops whose emitters have been removed.
  void stop_orphans() noexcept;
  /// Once a tick, before ranking: silences or ends the streams whose frames have not come.
  void check_streams() noexcept;
  /// After the tick's mix: ends or parks the voices whose fades have run out.
  /// Returns how many of them were real.
  int complete_fades() noexcept;

  /// Ends a layer, and its play if it was the last. A play that the game has stopped reports that,
  /// whatever ends it.
  void end_layer(std::uint32_t slot, Ending ending) noexcept;
  /// Ends all layers of the voice's play.
  void end_play(std::uint32_t slot, const Ending& ending) noexcept;
  /// The leaders that have a seat and no sound left.
  int spent_voices() const noexcept { return spent_; }

 private:
  void apply(const Command& command, std::uint32_t slot) noexcept;
  void let_go(std::uint32_t slot, Outcome outcome) noexcept;
  void vacate(std::uint32_t slot, Emitter held) noexcept;
  void close(std::uint32_t leader, Ending ending) noexcept;
  void stop(std::uint32_t slot, int fade_frames, bool orphaned) noexcept;
  Ending stopped_on(std::uint32_t slot, std::int64_t frame) noexcept;
  void seek(std::uint32_t slot, std::uint32_t mark) noexcept;
  void release(std::uint32_t slot) noexcept;
  void update_hold(std::uint32_t slot, int fade_frames, bool pausing) noexcept;
  void park(std::uint32_t slot) noexcept;
  void run(std::uint32_t slot, std::int64_t frame) noexcept;
  void report_at_rest(std::uint32_t slot) noexcept;

  std::vector<std::uint32_t> scratch_;
  int spent_ = 0;
};

}  // namespace throng::core
