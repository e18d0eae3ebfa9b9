#pragma once

#include "events/director/record_ring.hpp"

#include <throng/observer.hpp>
#include <throng/trace.hpp>

#include <array>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

namespace throng::events {

/// Writes the trace, in numbers only. `Trace` puts them into words.
class Recorder final : public Observer {
 public:
  struct Play {
    std::uint64_t origin = 0;
    Sound sound{};
    Voice voice{};
  };

  // The three kinds of record.

  /// The start of a play, or a post that made none.
  struct Start {
    Play play;
    Fate fate;
  };
  /// It says all that the start did, which may have been overwritten long ago.
  struct End {
    std::uint64_t start_number;
    std::uint64_t origin;
    Notice notice;
    std::uint64_t thief_origin;
    Sound thief_sound;
  };
  struct Unknown {
    EventId event;
    std::array<char, 86> name;
    std::uint8_t length;
    bool is_cut;
  };

  struct Record {
    std::int64_t frame = 0;
    Emitter emitter{};
    std::variant<std::monostate, Start, End, Unknown> what{};
  };

  Recorder(std::size_t capacity, std::size_t voices);

  // Any thread.

  const RecordRing<Record>& records() const noexcept { return ring_; }
  void note_post(std::uint64_t origin, Fate fate, std::int64_t frame, Emitter emitter,
                 Voice voice) noexcept;
  void note_unknown(EventId event, std::string_view name, std::int64_t frame,
                    Emitter emitter) noexcept;

  // Audio thread.

  void on_play(const PlayNote& note) noexcept override;
  void on_end(const Notice& notice, std::uint32_t index) noexcept override;

 private:
  struct Living {
    Play play;
    std::uint64_t number = 0;
    std::int64_t frame = 0;
    Emitter emitter;
  };

  std::uint32_t& index_of(Voice voice) noexcept;

  RecordRing<Record> ring_;
  /// By `PlayNote::index`. Each stays until its place is used again.
  std::vector<Living> living_;
  /// By the low bits of a voice, which set it apart from the others that exist. It finds a thief.
  std::vector<std::uint32_t> indices_;
};

}  // namespace throng::events
