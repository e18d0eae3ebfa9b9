#pragma once

#include "dsp/kernels.hpp"
#include "dsp/timeline.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace throng::dsp {

/// What lies ahead of a playhead, in cells of about 10 ms. Made at load, and immutable.
class Envelope {
 public:
  /// From the start of any cell, this many cells make "just ahead": about 50 ms.
  static constexpr int kCellsAhead = 5;

  struct Cell {
    /// The root of the mean power just ahead, summed over the channels.
    float loudness;
    /// The largest sample just ahead.
    float peak;
    /// The largest sample from here on. It falls in steps of 1 dB or more, so that whatever is
    /// ordered by it seldom has to move.
    float remaining;
  };

  /// A multiple of any cell.
  static constexpr int kBlockFrames = 8192;

  /// Give it all of the audio by `measure`, in whole blocks but for the last, and then `finish`.
  Envelope(std::int64_t frames, int sample_rate);
  /// Returns the largest magnitude, or NaN if there is one.
  float measure(std::span<const float> interleaved, int channels);
  void finish() { look_ahead(cells_.size(), cells_.size()); }

  /// For the same clip on a timeline that loops or ends early, from frame `earliest` on.
  Envelope(const Envelope& clip, const Timeline& timeline, std::int64_t earliest);
  /// For audio that is not known in advance: loud all through.
  static Envelope steady(int channels);

  /// Covers every position up to and including the timeline's end.
  const Cell* cells() const noexcept { return cells_.data(); }
  /// A position's cell is `(position >> shift()) - first_cell()`.
  int shift() const noexcept { return kFractionBits + cell_bits_; }
  std::uint32_t first_cell() const noexcept { return first_cell_; }
  const Cell& at(Fixed position) const noexcept {
    return cells()[(position >> shift()) - first_cell_];
  }
  /// How far every position in a cell can see.
  Fixed foresight() const noexcept { return Fixed{kCellsAhead - 1} << shift(); }
  std::size_t memory_bytes() const noexcept;

 private:
  struct Measure {
    float power = 0;
    float peak = 0;
  };

  explicit Envelope(int cell_bits) : cell_bits_(cell_bits) {}

  void look_ahead(std::size_t cell_count, std::size_t loop_cell);

  int cell_bits_;
  std::uint32_t first_cell_ = 0;
  /// Of each cell by itself.
  std::vector<Measure> measures_;
  std::vector<Cell> cells_;
};

}  // namespace throng::dsp
