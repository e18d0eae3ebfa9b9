#pragma once

#include <throng/status.hpp>

#include "core/dimensions.hpp"
#include "core/exchange.hpp"
#include "core/limit.hpp"
#include "dsp/block.hpp"
#include "dsp/compressor.hpp"
#include "dsp/ramp.hpp"

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

// What passes between `BusTable`, where the game edits the tree, and `BusGraph`, which mixes it.

namespace throng::core {

/// What any thread may know of the bus at one index.
struct BusStatus {
  /// None once the game has removed it. Released last when a bus is added.
  std::atomic<Bus> handle;
  std::atomic<std::uint32_t> parent;
  /// Its own, or the one that it inherits.
  std::atomic<int> priority;

  // As the game last set them.
  std::atomic<float> volume_db;
  std::atomic<float> level;
  std::atomic<bool> paused;

  // From the audio thread.
  Published<Meter> meter;
  std::atomic<Voice> next_victim;
};

/// A gain that is applied as a straight line across each tick.
struct BusGain {
  explicit BusGain(float gain = 1) noexcept : fade(gain), start(gain), end(gain) {}

  dsp::GainFade fade;
  dsp::Settling settling;
  float start;
  float end;
};

/// The fades of the voices that have been cut from a bus, mixed ahead.
struct BusFades {
  dsp::BlockBuffer buffer;
  int frames_left = 0;
};

/// A bus's state while it mixes. Made at set-up; from then on it belongs to the audio thread.
struct BusNode {
  BusNode(Bus bus, float gain, const Dimensions& dimensions)
      : handle(bus),
        volume(gain),
        buffer(dimensions.tick_frames, dimensions.pairs()),
        fades{dsp::BlockBuffer(dimensions.declick_frames, dimensions.pairs())} {}

  const Bus handle;
  /// Null for `master`, and until the first plan with this bus is installed.
  BusNode* parent = nullptr;
  Limit* limit = nullptr;
  /// The nearest bus that has a limit: this one, one above it, or null.
  BusNode* limited = nullptr;

  dsp::Compressor compressor;
  float makeup = 1;
  /// The designer's. Its ends include the makeup gain.
  BusGain volume;
  /// The player's.
  BusGain level;

  bool paused = false;
  /// By itself or by a bus above.
  bool held = false;
  /// By the last change to any bus.
  bool newly_held = false;

  dsp::BlockBuffer buffer;
  /// The buffer holds this tick's signal. Until the tick is prepared: the last tick's.
  bool active = false;
  BusFades fades;

  /// After a move, the bus fades out at the gain that it had through its old ancestors.
  float old_route_gain = 0;
  int old_route_frames = 0;

  std::array<float, 2> peak{};
  std::array<float, 2> power{};
  bool meter_at_rest = false;
};

/// The tree at one moment. Immutable, and it keeps all that it names alive.
struct BusPlan {
  struct Step {
    std::shared_ptr<BusNode> node;
    BusNode* parent;
    std::optional<CompressorSettings> compressor;
    std::shared_ptr<Limit> limit;
  };

  /// Parents come before their children, so `master` is first.
  std::vector<Step> steps;
};

}  // namespace throng::core
