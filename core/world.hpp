#pragma once

#include <throng/space.hpp>

#include "core/exchange.hpp"
#include "core/game_values.hpp"
#include "core/geometry.hpp"
#include "core/handle_table.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>

// Where the game has put its emitters and listeners, and its parameters. Any thread overwrites the
// values, and the audio thread reads the latest. No queue lies between them, so nothing can
// overflow.

namespace throng::core {

struct EmitterCell {
  static constexpr int kInUse = -1;
  using Values = GameValues<kMaxEmitterParameters>;

  SharedVec3 position;
  std::atomic<float> occlusion;
  /// The frames over which its loops fade, once it has been removed.
  std::atomic<int> farewell;
  /// Of length 1, or 0 until it is set.
  SharedVec3 direction;
  SharedVec3 velocity;
  int max_instances = 0;
  WhenFull when_full = WhenFull::quietest;
  /// Audio thread: the head of the list of its voices.
  std::uint32_t first_slot = kNoSlot;
  std::unique_ptr<Values> values = std::make_unique<Values>();
};

class EmitterTable : public HandleTable<Emitter, EmitterCell> {
 public:
  /// Takes a lock that the audio thread never holds.
  Emitter add(const EmitterSettings& settings);
  void remove(Emitter emitter, int fade_frames) noexcept;

  /// Counts a reference. False if it has been removed.
  bool begin_play(Emitter emitter) noexcept {
    return acquire(emitter, kReference, kRemoved) != nullptr;
  }

 private:
  std::mutex mutex_;
};

/// A listener with its axes worked out.
struct Ear {
  Vec3 position;
  Vec3 right{1, 0, 0};
  Vec3 forward{0, 0, -1};
  Vec3 velocity;
  /// 0 unless it is a `Listener2D`.
  float half_width = 0;
};

class World {
 public:
  World() { set_ear(0, {}); }

  // Any thread.

  void set_ear(int index, const Ear& ear) noexcept;
  void remove_ear(int index) noexcept;
  /// Must follow every change.
  void touch() noexcept { changed_.raise(); }
  void touch_values() noexcept { values_changed_.raise(); }

  // Audio thread.

  bool take_change() noexcept { return changed_.take(); }
  bool take_value_change() noexcept { return values_changed_.take(); }
  /// Returns how many there are: at least one.
  std::size_t read_ears(std::array<Ear, kMaxListeners>& ears) const noexcept;

  EmitterTable emitters;
  GameValues<kMaxGameParameters> values;

 private:
  struct SharedEar {
    SharedVec3 position, right, forward, velocity;
    std::atomic<float> half_width;
    std::atomic<bool> present;
  };

  std::array<SharedEar, kMaxListeners> ears_;
  ChangeFlag changed_;
  ChangeFlag values_changed_;
};

}  // namespace throng::core
