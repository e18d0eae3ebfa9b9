#pragma once

#include <throng/handles.hpp>
#include <throng/result.hpp>

#include "core/dimensions.hpp"
#include "core/exchange.hpp"
#include "core/sound_table.hpp"
#include "core/stream_plan.hpp"
#include "dsp/frame_ring.hpp"

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace throng::core {

/// What the audio thread wants of one stream.
struct Demand {
  /// None while the stream is not in use.
  Voice voice{};
  /// The stream holds a reference to it.
  Edition edition{};
  const SoundData* sound = nullptr;
  /// Changes with each play, seek and size of ring. From then on the audio thread reads nothing
  /// that was supplied for an earlier one.
  std::uint64_t epoch = 0;
  int ring_frames = 0;
  /// Within an epoch it reads no frame before this one, which never falls,
  std::int64_t from = 0;
  /// and none that this exit would change, until the supply has the same.
  std::int64_t exit = kNoExit;
};

struct Supply {
  std::uint64_t epoch = 0;
  std::int64_t exit = kNoExit;
  dsp::Stretch frames;
  /// No more will come in this epoch.
  bool failed = false;
};

/// Fills the rings of streaming voices. It has no thread; several may call it at once.
class StreamFeeder {
 public:
  StreamFeeder(const Dimensions& dimensions, EditionTable& editions);

  // The audio thread. These never wait.

  void demand(std::size_t stream, const Demand& demand) noexcept {
    lines_[stream].demand.store(demand);
  }
  Supply supply(std::size_t stream) const noexcept { return lines_[stream].supply.load(); }

  // Any other thread, or one that renders offline.

  /// Until every ring is full, but for those that another thread has in hand. False if none is in
  /// use.
  bool feed_all();
  /// Waits its turn, and reads one chunk. False if the ring is full, or the stream over or failed.
  bool feed(std::size_t stream);
  std::optional<Error> error_of(Voice voice) const;

  /// Any thread. See `Mixer::set_stream_grace`.
  std::atomic<int> grace_frames{0};

 private:
  /// All that is held for one voice.
  struct Reading {
    Reading(Voice owner, EditionTable& table, const SoundData& pinned);
    ~Reading() { editions.unpin(*sound.edition); }
    Reading(const Reading&) = delete;
    Reading& operator=(const Reading&) = delete;

    const Voice voice;
    EditionTable& editions;
    const SoundData& sound;
    dsp::FrameRing ring;
    std::optional<StreamCursor> cursor;
    Supply supply;
  };

  struct Line {
    Published<Demand> demand;
    Published<Supply> supply;
    /// Says whether there is a reading without taking the lock.
    std::atomic<bool> open{false};
    std::mutex mutex;
    std::unique_ptr<Reading> reading;
  };

  bool step(Line& line);
  static void follow(Reading& reading, const Demand& demand);
  void remember(Voice voice, const Error& error);

  EditionTable& editions_;
  std::vector<Line> lines_;
  mutable std::mutex errors_mutex_;
  std::deque<std::pair<Voice, Error>> errors_;
};

}  // namespace throng::core
