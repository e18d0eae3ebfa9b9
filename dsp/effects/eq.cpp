#include "dsp/effects/band_filter.hpp"
#include "dsp/effects/effects.hpp"

#include <vector>

namespace throng::dsp {
namespace {

class Eq final : public BuiltinEffect {
 public:
  explicit Eq(const EqSettings& settings) : BuiltinEffect(settings) {}

 private:
  void allocate(const EffectFormat& format) override {
    filters_.assign(parameters().size() / kEqBandParameters,
                    {effect_kernels_for(format.simd), format.sample_rate});
  }

  void follow_settings(bool at_once) noexcept override {
    for (std::size_t i = 0; i < filters_.size(); ++i) {
      filters_[i].aim(settings<EqSettings>().bands[i], at_once);
    }
  }

  bool render(const EffectBlock& block) noexcept override {
    bool any_rings = false;
    for (BandFilter& filter : filters_) any_rings = filter.process(block) || any_rings;
    return any_rings;
  }

  void forget() noexcept override {
    for (BandFilter& filter : filters_) filter.forget();
  }

  std::vector<BandFilter> filters_;
};

}  // namespace

std::shared_ptr<Effect> make_eq(const EqSettings& settings) {
  return std::make_shared<Eq>(settings);
}

}  // namespace throng::dsp
