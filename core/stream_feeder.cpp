#include "core/stream_feeder.hpp"

#include "dsp/denormals.hpp"

#include <algorithm>

namespace throng::core {
namespace {

constexpr std::size_t kErrorsKept = 64;
constexpr double kLongestCatchUpSeconds = 3;

}  // namespace

StreamFeeder::Reading::Reading(Voice owner, EditionTable& table, const SoundData& pinned)
    : voice(owner),
      editions(table),
      sound(pinned),
      ring(pinned.channels, pinned.stream->ring_frames) {}

StreamFeeder::StreamFeeder(const Dimensions& dimensions, EditionTable& editions)
    : editions_(editions), lines_(static_cast<std::size_t>(dimensions.max_streams)) {}

// A chunk for each in turn, so that none waits for another's whole ring.
bool StreamFeeder::feed_all() {
  bool any_in_use = false;
  for (bool more = true; std::exchange(more, false);) {
    for (Line& line : lines_) {
      if (!line.demand.load().voice && !line.open.load(std::memory_order_relaxed)) continue;
      any_in_use = true;
      const std::unique_lock lock(line.mutex, std::try_to_lock);
      if (lock && step(line)) more = true;
    }
  }
  return any_in_use;
}

bool StreamFeeder::feed(std::size_t stream) {
  const std::scoped_lock lock(lines_[stream].mutex);
  return step(lines_[stream]);
}

bool StreamFeeder::step(Line& line) {
  const Demand demand = line.demand.load();
  if (line.reading != nullptr &&
      (line.reading->voice != demand.voice || &line.reading->sound != demand.sound)) {
    // The reader goes first, because its source lives only as long as the sound.
    line.reading->cursor.reset();
    line.reading.reset();
  }
  if (line.reading == nullptr) {
    const bool wanted = editions_.pin(demand.edition) != nullptr;
    line.open.store(wanted, std::memory_order_relaxed);
    if (!wanted) return false;
    line.reading = std::make_unique<Reading>(demand.voice, editions_, *demand.sound);
  }

  Reading& reading = *line.reading;
  Supply& supply = reading.supply;
  follow(reading, demand);
  // Chunks are always whole, so that a stream fails at the same frame whoever reads it, and when.
  const bool has_room =
      reading.ring.end() + kStreamChunkFrames <= demand.from + reading.ring.capacity();
  const bool reads = has_room && !supply.failed;
  if (reads) {
    // As on the audio thread, so that a decoder gives the same bits on either.
    const dsp::FlushDenormals flush;
    if (auto read = reading.cursor->append_to(reading.ring, kStreamChunkFrames, demand.exit);
        !read) {
      remember(demand.voice, read.error());
      reading.cursor.reset();
      supply.failed = true;
    }
  }
  supply.frames.end = reading.ring.end();
  line.supply.store(supply);
  return reads;
}

/// Moves the ring's end to where the next frame is needed.
void StreamFeeder::follow(Reading& reading, const Demand& demand) {
  const SoundData& sound = reading.sound;
  Supply& supply = reading.supply;
  const dsp::Stretch head = sound.stream->head_for(sound.extent, demand.exit);
  const std::int64_t from = std::max<std::int64_t>(demand.from, -dsp::kPrefilterReach);
  const std::int64_t first_needed = head.holds(from) ? head.end : from;

  const auto start_at = [&](std::int64_t frame) {
    supply.frames.begin = frame;
    reading.ring.restart(frame);
  };
  if (supply.epoch != demand.epoch) {
    supply = {demand.epoch, demand.exit, {&reading.ring}};
    if (!reading.cursor) reading.cursor.emplace(ClipData::of(sound.clip), sound.extent);
    if (reading.ring.capacity() != demand.ring_frames)
      reading.ring = {sound.channels, demand.ring_frames};
    start_at(first_needed);
  }
  if (std::exchange(supply.exit, demand.exit) != demand.exit) {
    const std::int64_t changed = parting_frame(sound.extent, demand.exit) - dsp::kPrefilterReach;
    if (changed < supply.frames.begin) {
      start_at(first_needed);
    } else if (changed < reading.ring.end()) {
      reading.ring.restart(changed);
    }
  }
  // On a slow disk the playhead has moved on by the time that a seek is done, so seeking after it
  // again would never catch up. Reading on does.
  const auto behind = static_cast<double>(first_needed - reading.ring.end());
  if (behind > kLongestCatchUpSeconds * sound.clip_rate) start_at(first_needed);
}

void StreamFeeder::remember(Voice voice, const Error& error) {
  const std::scoped_lock lock(errors_mutex_);
  errors_.emplace_front(voice, error);
  if (errors_.size() > kErrorsKept) errors_.pop_back();
}

std::optional<Error> StreamFeeder::error_of(Voice voice) const {
  const std::scoped_lock lock(errors_mutex_);
  for (const auto& [failed, error] : errors_) {
    if (failed == voice) return error;
  }
  return std::nullopt;
}

}  // namespace throng::core
