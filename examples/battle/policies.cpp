#include "examples/battle/policies.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

namespace battle {
namespace {

using throng::Mixer;
using throng::PlayOptions;
using throng::Sound;
using throng::Voice;

class LeftToTheMixer final : public Voices {
 public:
  explicit LeftToTheMixer(Mixer& mixer) : mixer_(mixer) {}
  void play(Sound sound, const PlayOptions& options) override { mixer_.play(sound, options); }

 private:
  Mixer& mixer_;
};

// A voice that is taken over gets the mixer's 5 ms fade, which is kinder than most real pools.
class Pool final : public Voices {
 public:
  Pool(Policy policy, Mixer& mixer, std::size_t count)
      : policy_(policy), mixer_(mixer), slots_(count) {}

  void play(Sound sound, const PlayOptions& options) override {
    Slot* slot = choose();
    if (slot == nullptr) return;
    mixer_.stop(slot->voice);
    *slot = {mixer_.play(sound, options), plays_++};
  }

 private:
  struct Slot {
    Voice voice{};
    std::size_t serial = 0;
  };

  Slot* choose() {
    if (policy_ == Policy::round_robin) return &slots_[plays_ % slots_.size()];
    for (Slot& slot : slots_) {
      if (!mixer_.is_playing(slot.voice)) return &slot;
    }
    if (policy_ == Policy::baseline) return nullptr;
    return &*std::ranges::min_element(slots_, {}, &Slot::serial);
  }

  Policy policy_;
  Mixer& mixer_;
  std::vector<Slot> slots_;
  std::size_t plays_ = 0;
};

// The losers are turned down to silence, where the mixer keeps their time without mixing them.
class GainRanking final : public Voices {
 public:
  GainRanking(Mixer& mixer, std::size_t count) : mixer_(mixer), count_(count) {}

  // The play waits for `update`, so that it starts at the volume that its rank gives it.
  void play(Sound sound, const PlayOptions& options) override {
    entries_.push_back({sound, options});
  }

  void update() override {
    std::erase_if(entries_, [&](const Entry& entry) {
      return entry.voice && !mixer_.is_playing(entry.voice);
    });
    const auto winners = static_cast<std::ptrdiff_t>(std::min(count_, entries_.size()));
    std::ranges::nth_element(entries_, entries_.begin() + winners, std::greater{}, &Entry::rank);
    for (std::size_t i = 0; i < entries_.size(); ++i) apply(entries_[i], i < count_);
  }

 private:
  struct Entry {
    Sound sound;
    PlayOptions options;
    Voice voice{};
    bool heard = false;

    // The newer wins a tie, so that the outcome does not depend on the standard library.
    std::tuple<float, std::int64_t> rank() const { return {options.volume_db, options.at_frame}; }
  };

  void apply(Entry& entry, bool heard) {
    if (entry.voice && entry.heard == heard) return;
    entry.heard = heard;
    PlayOptions options = entry.options;
    if (!heard) options.volume_db = throng::kVolumeDbRange.min;
    if (entry.voice) {
      mixer_.set_volume_db(entry.voice, options.volume_db);
    } else {
      entry.voice = mixer_.play(entry.sound, options);
    }
  }

  Mixer& mixer_;
  std::size_t count_;
  std::vector<Entry> entries_;
};

}  // namespace

std::string_view to_string(Policy policy) {
  constexpr std::array<std::string_view, 6> kNames{"unlimited",   "throng",       "baseline",
                                                   "round_robin", "oldest_first", "gain_only"};
  return kNames[static_cast<std::size_t>(policy)];
}

std::unique_ptr<Voices> make_voices(Policy policy, Mixer& mixer, std::size_t count) {
  if (policy == Policy::unlimited || policy == Policy::throng) {
    return std::make_unique<LeftToTheMixer>(mixer);
  }
  if (policy == Policy::gain_only) return std::make_unique<GainRanking>(mixer, count);
  return std::make_unique<Pool>(policy, mixer, count);
}

}  // namespace battle
