#pragma once

#include <throng/result.hpp>
#include <throng/simd.hpp>

#include "bench/engines/work.hpp"

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace throng::bench {

/// A mixer, ours or a peer's, with a `Work` loaded and its voices ready to start. It renders on
/// the calling thread. The work must outlive it.
class Engine {
 public:
  virtual ~Engine() = default;

  /// The library, its version and its setting, as the library itself reports them.
  virtual std::string name() const = 0;
  virtual std::size_t block_frames() const { return 256; }
  virtual std::size_t speakers() const { return 2; }
  /// The least that a game must call to start this voice of the work.
  virtual void start(std::size_t voice) = 0;
  virtual void stop_all() = 0;
  /// The least that a game must call to move all positional voices. FAudio is given none.
  virtual void move(std::span<const Vec3> /*positions*/) {}
  /// How many voices it is mixing, if it may leave some out.
  virtual std::optional<int> real_voices() const { return std::nullopt; }
  /// Fills one interleaved block.
  virtual void render(std::span<float> block) = 0;
};

using MadeEngine = Result<std::unique_ptr<Engine>>;

MadeEngine make_throng(const Work& work, Simd simd);
/// `resampler` is one of OpenAL Soft's names, or empty for its default.
MadeEngine make_openal(const Work& work, const std::string& resampler);
MadeEngine make_faudio(const Work& work);

}  // namespace throng::bench
