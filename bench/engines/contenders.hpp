#pragma once

#include "bench/engines/engine.hpp"

#include <functional>
#include <string>
#include <vector>

namespace throng::bench {

/// One engine at one setting: a row of the tables.
struct Contender {
  /// For the names of benchmarks.
  std::string id;
  /// For people.
  std::string name;
  /// Empty for a peer that is absent. `name` then says so.
  std::function<MadeEngine(const Work&)> make{};

  /// An engine with all the voices of the work started.
  MadeEngine play(const Work& work) const;
};

struct Contenders {
  /// The widest instruction set that Throng may use in this run.
  Simd simd = Simd::scalar;
  /// Throng on that one and each narrower one, in that order.
  std::vector<Contender> throng;
  Contender openal_default;
  Contender openal_sinc_fast;
  Contender openal_sinc;
  Contender faudio;

  /// Those that are present, ours first.
  std::vector<Contender> present() const;
};

/// Tries each engine once. Call it before starting any thread: it sets environment variables.
Contenders find_contenders(Simd max_simd);

std::string throng_id(Simd simd);

/// Long enough for any engine's fades and latency.
inline constexpr std::size_t kSettleFrames = 1024;

/// At least `frames` interleaved frames, in whole blocks.
std::vector<float> record(Engine& engine, std::size_t frames);

}  // namespace throng::bench
