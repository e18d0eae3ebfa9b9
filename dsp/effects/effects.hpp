#pragma once

#include <throng/effect_settings.hpp>

#include <memory>

namespace throng::dsp {

inline constexpr float kMaxDelayMs = 4000;
inline constexpr float kMaxPreDelayMs = 250;

std::shared_ptr<Effect> make_eq(const EqSettings& settings);
std::shared_ptr<Effect> make_delay(const DelaySettings& settings);
std::shared_ptr<Effect> make_reverb(const ReverbSettings& settings);

/// What Throng's effects share: they keep their settings in range, and act on a change at the next
/// block.
class BuiltinEffect : public Effect {
 public:
  std::span<const EffectParameter> parameters() const noexcept final { return parameters_; }

  void set_parameter(int index, float value) noexcept final {
    const float before = get_parameter(settings_, index);
    throng::set_parameter(settings_, index, value);
    changed_ = changed_ || get_parameter(settings_, index) != before;
  }

  void process(const EffectBlock& block) noexcept final {
    // At rest there is nothing to click, and the next sound should not hear the old values.
    if (changed_ || (resting_ && may_be_gliding_)) {
      follow_settings(resting_);
      may_be_gliding_ = !resting_;
      changed_ = false;
    }
    resting_ = !render(block);
  }

  void reset() noexcept final {
    if (!resting_) forget();
    resting_ = true;
  }
  bool ringing() const noexcept final { return !resting_; }

  void prepare(const EffectFormat& format) final {
    allocate(format);
    resting_ = changed_ = true;
  }

 protected:
  explicit BuiltinEffect(EffectSettings settings)
      : settings_(std::move(settings)), parameters_(parameters_of(settings_)) {
    for (int i = 0; i < std::ssize(parameters_); ++i) {
      throng::set_parameter(settings_, i, get_parameter(settings_, i));
    }
  }

  template <class Settings>
  const Settings& settings() const noexcept {
    return *std::get_if<Settings>(&settings_);
  }

 private:
  virtual void allocate(const EffectFormat& format) = 0;
  virtual void follow_settings(bool at_once) noexcept = 0;
  /// Returns false if it holds no audio afterwards.
  virtual bool render(const EffectBlock& block) noexcept = 0;
  virtual void forget() noexcept = 0;

  EffectSettings settings_;
  std::span<const EffectParameter> parameters_;
  bool changed_ = true;
  bool may_be_gliding_ = false;
  bool resting_ = true;
};

}  // namespace throng::dsp
