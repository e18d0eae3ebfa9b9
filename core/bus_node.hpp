#pragma once

#include <throng/status.hpp>

#include "core/bus_gain.hpp"
#include "core/bus_meter.hpp"
#include "core/dimensions.hpp"
#include "core/ducker.hpp"
#include "core/effect_chain.hpp"
#include "core/exchange.hpp"
#include "core/ids.hpp"
#include "core/limit.hpp"
#include "core/presence.hpp"
#include "dsp/block.hpp"
#include "dsp/compressor.hpp"

#include <array>
#include <atomic>
#include <limits>
#include <memory>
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
  /// A send keeps its slot for as long as it exists. Released once a plan has it.
  std::array<std::atomic<Bus>, kMaxSends> send_to;

  // As the game last set them.
  std::array<std::atomic<float>, kMaxSends> send_db;
  std::atomic<float> volume_db;
  std::atomic<float> level;
  std::atomic<float> pitch;
  std::atomic<bool> paused;
  std::atomic<std::uint32_t> stops;
  /// For `master`.
  std::atomic<bool> mono;

  // From the audio thread.
  Published<Meter> meter;
  std::atomic<Voice> next_victim;

  /// `kMaxSends` if it has no such send.
  std::size_t send_slot(Bus to) const noexcept {
    std::size_t slot = 0;
    // Pairs with the release in `BusTable::store`.
    while (slot < kMaxSends && send_to[slot].load(std::memory_order_acquire) != to) ++slot;
    return slot;
  }
};

/// What a bus's settings ask of the audio thread. Immutable.
struct BusWiring {
  struct Route {
    /// None for a slot that is not in use.
    Bus to;
    /// At first. Commands change it.
    float gain = 1;
  };
  /// The sends by slot, and then the parent.
  static constexpr std::size_t kParent = kMaxSends;
  std::array<Route, kParent + 1> routes;

  std::vector<EffectLink> effects;
  /// Null if there is none.
  std::shared_ptr<ParameterValues> compressor;
  std::vector<float> compressor_numbers;
  Bus side_chain;
  std::vector<DuckRule> ducks;
};

struct BusNode;

/// A way out of a bus: to its parent, or a send.
struct Outlet {
  static constexpr std::size_t kClosing = std::numeric_limits<std::size_t>::max();

  /// Its place in `BusWiring::routes`, or `kClosing` while it fades out.
  std::size_t route;
  BusNode* target;
  BusGain gain;
  /// From the target's input to that of `master`, before the last change of plan.
  float onward_gain = 1;
};

/// The fades of the voices that have been cut from a bus, mixed ahead.
struct BusFades {
  dsp::BlockBuffer buffer;
  int frames_left = 0;
};

/// A bus's state while it mixes. Made at set-up; from then on it belongs to the audio thread.
struct BusNode {
  BusNode(Bus bus, float gain, float first_pitch, const Dimensions& dimensions)
      : handle(bus),
        effects(dimensions),
        volume(gain),
        own_pitch(first_pitch),
        buffer(dimensions.tick_frames, dimensions.pairs()),
        fades{dsp::BlockBuffer(dimensions.declick_frames, dimensions.pairs())} {
    // Every route may be replaced in each of the ticks that a closing outlet lasts.
    const int generations = dimensions.declick_frames / dimensions.tick_frames + 2;
    outlets.reserve((BusWiring::kParent + 1) * static_cast<std::size_t>(generations));
  }

  /// All that the game and the designer can turn down, in this tick and once it has arrived.
  Sweep fader() const noexcept { return times(volume.now, level.now); }
  float fader_target() const noexcept {
    return times(volume.fade.target() * level.fade.target(), snapshots.target * ducker.target());
  }

  const Bus handle;
  /// Any thread. While it is set, a removed bus stays so that its effects can ring out.
  std::atomic<bool> has_tail{false};

  /// Null until the first plan with this bus is installed.
  const BusWiring* wiring = nullptr;
  /// Null for `master`.
  BusNode* parent = nullptr;
  /// In the plan. A bus lies after all those that need its output.
  std::size_t position = 0;
  std::vector<Outlet> outlets;
  Limit* limit = nullptr;
  /// The nearest bus that has a limit: this one, one above it, or null.
  BusNode* limited = nullptr;

  EffectChain effects;
  dsp::Compressor compressor;
  BusGain makeup;
  /// The designer's. Its sweep includes the snapshots and the ducks.
  BusGain volume;
  /// The player's.
  BusGain level;
  Ducker ducker;
  struct Overlay {
    Sweep gain;
    /// A further gain, from those that silence the bus.
    Sweep unmuted;
    float target = 1;
    Sweep pitch;
  } snapshots;

  dsp::Ramp<dsp::Geometric> own_pitch;
  /// With the snapshots, and the buses above.
  Sweep pitch;

  bool paused = false;
  /// By itself or by a bus above.
  bool held = false;
  /// By the last change to any bus.
  bool newly_held = false;

  dsp::BlockBuffer buffer;
  /// The buffer holds this tick's signal. Until the tick is prepared: the last tick's.
  bool active = false;
  /// It was active in the last tick.
  bool sounding = false;
  BusFades fades;

  /// Of the last tick's output.
  float peak = 0;
  /// How much longer `has_tail` waits for silent effects that say that they ring.
  int patience_frames = 0;
  BusMeter meter;
  bool meter_at_rest = false;
};

/// A snapshot while it mixes. The same holds for threads, but that its settings are immutable.
struct SnapshotNode {
  struct Change {
    Bus bus;
    float gain;
    float pitch;
  };

  Snapshot handle;
  std::vector<Change> buses;
  std::vector<SnapshotParameter> parameters;
  int fade_out_frames = 0;
  Presence presence;

  dsp::Ramp<dsp::Straight> amount{0};
  /// Since the last tick.
  bool aimed = false;
  bool removed = false;
  bool stacked = false;
  /// The next in the stack, which was started later.
  SnapshotNode* next = nullptr;
};

/// The mix at one moment. Immutable, and it keeps all that it names alive.
struct BusPlan {
  struct Step {
    std::shared_ptr<BusNode> node;
    std::shared_ptr<const BusWiring> wiring;
    std::shared_ptr<Limit> limit;
  };
  /// What a `Parameter` stands for.
  struct Binding {
    Parameter handle;
    /// Null while its bus has no such effect.
    ParameterValues* values = nullptr;
    std::size_t index = 0;
  };

  /// They are mixed from the last to the first, which is `master`.
  std::vector<Step> steps;
  // Each by index.
  std::vector<Binding> parameters;
  /// Null where there is none.
  std::vector<std::shared_ptr<SnapshotNode>> snapshots;
  /// Those that may still be fading out.
  std::vector<std::shared_ptr<SnapshotNode>> removed_snapshots;

  const Binding* binding(Parameter parameter) const noexcept {
    if (index_of(parameter) >= parameters.size()) return nullptr;
    const Binding& found = parameters[index_of(parameter)];
    return found.handle == parameter && found.values != nullptr ? &found : nullptr;
  }
};

/// The buses by index. Null where there is none.
using BusNodes = std::vector<BusNode*>;

/// Null if the bus has gone.
inline BusNode* node_of(const BusNodes& nodes, Bus bus) noexcept {
  BusNode* const node = nodes[index_of(bus)];
  return node != nullptr && node->handle == bus ? node : nullptr;
}

/// The product of `gain_of` from `from` upward, over the buses that are not also on the way from
/// `to` to `master`.
template <class GainOf>
auto gain_between(const BusNode* from, const BusNode* to, GainOf gain_of) noexcept {
  decltype(gain_of(*from)) gain{1};
  // Whichever lies later in the plan cannot be above the other.
  while (from != to) {
    if (from->position > to->position) {
      gain = times(gain, gain_of(*from));
      from = from->parent;
    } else {
      to = to->parent;
    }
  }
  return gain;
}

/// What a signal misses when it goes from the input of `from` straight to that of `to`.
inline Sweep gain_bypassed(const BusNode* from, const BusNode* to) noexcept {
  return gain_between(from, to, [](const BusNode& node) { return node.fader(); });
}

}  // namespace throng::core
