#include "bench/suites/crowd_timing.hpp"

#include "bench/engines/same_work.hpp"
#include "bench/harness/measure.hpp"
#include "tests/support/signals.hpp"

#include <optional>

namespace throng::bench {
namespace {

/// Renders as a game would: between blocks, it moves the voices when that is due.
class Player {
 public:
  Player(Engine& engine, const Work& work)
      : engine_(engine), block_(engine.speakers() * engine.block_frames()) {
    if (work.treatment.positional) laps_ = make_laps(work.voices.size());
  }

  void next_block() {
    if (!laps_.empty() && frames_ * kMovesPerSecond >= moves_ * kOutputRate) {
      engine_.move(laps_[moves_++ % laps_.size()]);
    }
    engine_.render(block_);
    frames_ += engine_.block_frames();
  }

  /// A moving crowd takes longer to reach its steady rate of trading real voices.
  void settle() {
    while (frames_ < (laps_.empty() ? kSettleFrames : kOutputRate / 4)) next_block();
  }

 private:
  Engine& engine_;
  std::vector<float> block_;
  std::vector<std::vector<Vec3>> laps_;
  std::size_t frames_ = 0;
  std::size_t moves_ = 0;
};

Result<void> measure(benchmark::State& state, const Contender& contender, const Work& work) {
  const MadeEngine made = contender.play(work);
  if (!made) return made.error();
  Engine& engine = **made;

  Player player(engine, work);
  player.settle();
  while (state.KeepRunning()) player.next_block();
  state.counters["frames"] = static_cast<double>(engine.block_frames());

  if (const int real = engine.real_voices().value_or(work.mixed_voices());
      real != work.mixed_voices()) {
    return Error{"it mixed " + std::to_string(real) + " voices"};
  }
  if (test::peak(record(engine, kSettleFrames)) > 0.1) return {};
  return Error{"the mix fell silent"};
}

}  // namespace

void add_crowd_timing(const std::string& name, const Contender& contender, const Crowd& crowd) {
  // The check is slower than the timing, so its outcome serves every repetition.
  add_timing(name, [=, same = std::optional<Result<void>>{}](benchmark::State& state) mutable {
    const Work work = make_work(crowd);
    if (!same) same = check_same_work(contender, work);
    if (!*same) return *same;
    return measure(state, contender, work);
  })->Unit(benchmark::kMicrosecond);
}

double frame_ns(const Results& results, const std::string& name) {
  return results.cpu_ns(name) / results.counter(name, "frames");
}

}  // namespace throng::bench
