#pragma once

#include <throng/effect.hpp>
#include <throng/ranges.hpp>

#include "core/bus_gain.hpp"
#include "core/dimensions.hpp"
#include "core/parameter_values.hpp"
#include "core/presence.hpp"
#include "dsp/block.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace throng::core {

struct EffectStage;

/// A prepared effect. Made at set-up; from then on all but `effect` belongs to the audio thread.
struct EffectUnit {
  const std::shared_ptr<Effect> effect;
  /// The last is the bypass.
  ParameterValues values;

  /// The stage in which it is heard, if any. An effect that is moved fades out of its old stage
  /// before it fades into the new one.
  const EffectStage* heard_in = nullptr;
  /// The serial of the last stage that it has been given to.
  std::uint64_t heir = 0;
  bool needs_reset = false;
};

/// An effect's place in one chain. The same holds for threads.
struct EffectStage {
  EffectStage(std::shared_ptr<EffectUnit> its_unit, std::uint64_t its_serial)
      : unit(std::move(its_unit)), serial(its_serial) {}

  const std::shared_ptr<EffectUnit> unit;
  const std::uint64_t serial;
  Presence presence;

  bool leaving = false;
  /// From 0, where the signal goes round the effect, to 1.
  float share = 0;
  /// After a fault, the time until the effect is tried again.
  int retry_frames = 0;
  std::array<float, kMaxChannels> last_frame{};
};

/// A stage as one plan has it.
struct EffectLink {
  std::shared_ptr<EffectStage> stage;
  /// As configured. Empty once the game has removed it.
  std::vector<float> numbers;
};

/// Runs a bus's effects, and hides each one's coming and going. Audio thread.
class EffectChain {
 public:
  explicit EffectChain(const Dimensions& dimensions) noexcept;

  /// The links must last until the next call.
  void install(std::span<const EffectLink> links) noexcept;
  /// For when the bus has gone.
  void abandon() noexcept;
  /// Fades the tails out.
  void clear() noexcept;

  /// See `ParameterValues`.
  bool advance_parameters() noexcept;
  void flush_parameters(bool sounding) noexcept;

  /// For after a tick of silence, when changes need no fade.
  void settle() noexcept {
    if (moving_) jump();
  }
  /// `dry` is scratch space. `sounding` says whether the last tick was processed too.
  void process(dsp::Block block, dsp::Block dry, bool sounding) noexcept;

  bool empty() const noexcept { return links_.empty(); }
  /// True if it needs to run even with no input.
  bool ringing() const noexcept { return ringing_; }
  std::uint32_t faults() const noexcept { return faults_; }

 private:
  float goal(const EffectStage& stage) const noexcept;
  void run(EffectStage& stage, dsp::Block block, dsp::Block dry) noexcept;
  void recover(EffectStage& stage, dsp::Block block, dsp::Block dry) noexcept;
  void reset_effects() noexcept;
  Sweep count_down(int& frames) const noexcept;
  void jump() noexcept;
  void review() noexcept;

  int frames_;
  int fade_frames_;
  int retry_frames_;
  int clear_frames_;
  std::span<const EffectLink> links_;
  /// What is left of a clear: of the fade of the output, and then of that of the input.
  int closing_frames_ = 0;
  int opening_frames_ = 0;
  bool moving_ = false;
  bool ringing_ = false;
  std::uint32_t faults_ = 0;
};

}  // namespace throng::core
