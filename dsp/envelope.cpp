#include "dsp/envelope.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace throng::dsp {
namespace {

constexpr double kCellSeconds = 0.0107;
constexpr float kRemainingStep = 0.89f;

}  // namespace

Envelope::Envelope(std::int64_t frames, int sample_rate)
    : cell_bits_(static_cast<int>(std::lround(std::log2(sample_rate * kCellSeconds)))) {
  cells_.resize(static_cast<std::size_t>(frames >> cell_bits_) + 1);
  measures_.reserve(cells_.size() + kCellsAhead);
}

Envelope::Envelope(const Envelope& clip, const Timeline& timeline, std::int64_t earliest)
    : cell_bits_(clip.cell_bits_), first_cell_(static_cast<std::uint32_t>(earliest >> cell_bits_)) {
  const auto cell_of = [&](std::int64_t frame) {
    return static_cast<std::size_t>(std::max(frame, earliest) >> cell_bits_) - first_cell_;
  };
  const Course& course = timeline.course();
  const std::size_t cell_count = cell_of(whole_frames(course.end())) + 1;
  const std::size_t unchanged = cell_of(course.plain_end());
  const auto shared = std::span(clip.measures_).subspan(first_cell_, unchanged);
  measures_.reserve(cell_count + kCellsAhead);
  measures_.assign(shared.begin(), shared.end());

  const std::size_t frames = (cell_count + kCellsAhead - unchanged) << cell_bits_;
  std::vector<float> samples(frames * static_cast<std::size_t>(timeline.channels()));
  timeline.restore(static_cast<std::int64_t>((first_cell_ + unchanged) << cell_bits_), samples);
  measure(samples, timeline.channels());
  look_ahead(cell_count, course.loops() ? cell_of(course.loop_start()) : cell_count);
  measures_ = std::vector<Measure>();
}

Envelope Envelope::steady(int channels) {
  // Four cells span every position.
  constexpr int kCellBits = 28;
  // -18 dBFS in each channel, which is usual for music and speech.
  const float loudness = std::sqrt(static_cast<float>(channels)) / 8;
  Envelope envelope(kCellBits);
  envelope.cells_.assign(4, {loudness, 1, 1});
  return envelope;
}

std::size_t Envelope::memory_bytes() const noexcept {
  return measures_.capacity() * sizeof(Measure) + cells_.capacity() * sizeof(Cell);
}

float Envelope::measure(std::span<const float> interleaved, int channels) {
  Measure all;
  const std::size_t cell_samples = static_cast<std::size_t>(channels) << cell_bits_;
  for (std::size_t first = 0; first < interleaved.size(); first += cell_samples) {
    const auto cell =
        interleaved.subspan(first, std::min(cell_samples, interleaved.size() - first));
    // Separate sums let the compiler use vectors without changing the order of the additions.
    std::array<float, 16> energy{};
    std::array<float, 16> peak{};
    const auto take = [&](std::size_t lane, float sample) {
      energy[lane] += sample * sample;
      peak[lane] = std::max(peak[lane], std::abs(sample));
    };
    std::size_t at = 0;
    for (; at + energy.size() <= cell.size(); at += energy.size()) {
      for (std::size_t lane = 0; lane < energy.size(); ++lane) take(lane, cell[at + lane]);
    }
    for (; at < cell.size(); ++at) take(0, cell[at]);

    Measure& whole = measures_.emplace_back();
    for (std::size_t lane = 0; lane < energy.size(); ++lane) {
      whole.power += energy[lane] / static_cast<float>(1 << cell_bits_);
      whole.peak = std::max(whole.peak, peak[lane]);
    }
    all = {all.power + whole.power, std::max(all.peak, whole.peak)};
  }
  return std::isnan(all.power) ? all.power : all.peak;
}

void Envelope::look_ahead(std::size_t cell_count, std::size_t loop_cell) {
  measures_.resize(cell_count + kCellsAhead);
  cells_.resize(cell_count);
  float remaining = 0;
  for (std::size_t i = cell_count; i-- > 0;) {
    Measure ahead;
    for (const Measure& next : std::span(measures_).subspan(i, kCellsAhead)) {
      ahead = {ahead.power + next.power, std::max(ahead.peak, next.peak)};
    }
    remaining = std::max(remaining, ahead.peak);
    cells_[i] = {std::sqrt(ahead.power / kCellsAhead), ahead.peak, remaining};
  }
  for (std::size_t i = 1; i < cell_count; ++i) {
    // All of a loop is always still to come.
    const float before = cells_[i - 1].remaining;
    if (i > loop_cell || cells_[i].remaining > before * kRemainingStep)
      cells_[i].remaining = before;
  }
}

}  // namespace throng::dsp
