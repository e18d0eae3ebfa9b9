#include "events/director/recorder.hpp"

#include <bit>

namespace throng::events {

// With the state of its slot, two cache lines.
static_assert(sizeof(Recorder::Record) <= 120);

Recorder::Recorder(std::size_t capacity, std::size_t voices)
    : ring_(capacity),
      living_(capacity > 0 ? voices : 0),
      indices_(std::bit_ceil(living_.size())) {}

void Recorder::note_post(std::uint64_t origin, Fate fate, std::int64_t frame, Emitter emitter,
                         Voice voice) noexcept {
  ring_.write({frame, emitter, Start{{origin, {}, voice}, fate}});
}

void Recorder::note_unknown(EventId event, std::string_view name, std::int64_t frame,
                            Emitter emitter) noexcept {
  Unknown unknown{event, {}, 0, false};
  std::size_t length = name.copy(unknown.name.data(), unknown.name.size());
  unknown.is_cut = length < name.size();
  // Not within a character of UTF-8.
  while (unknown.is_cut && length > 0 && (name[length] & 0xC0) == 0x80) --length;
  unknown.length = static_cast<std::uint8_t>(length);
  ring_.write({frame, emitter, unknown});
}

std::uint32_t& Recorder::index_of(Voice voice) noexcept {
  return indices_[static_cast<std::size_t>(voice.id) & (indices_.size() - 1)];
}

void Recorder::on_play(const PlayNote& note) noexcept {
  const Play play{note.origin, note.sound, note.voice};
  const std::uint64_t number = ring_.write({note.frame, note.emitter, Start{play, Fate::playing}});
  living_[note.index] = {play, number, note.frame, note.emitter};
  index_of(note.voice) = note.index;
}

void Recorder::on_end(const Notice& notice, std::uint32_t index) noexcept {
  const Living& start = living_[index];
  if (start.play.voice != notice.voice) return;
  Play thief;
  if (notice.by) thief = living_[index_of(notice.by)].play;
  if (thief.voice != notice.by) thief = {};
  ring_.write({start.frame, start.emitter,
               End{start.number, start.play.origin, notice, thief.origin, thief.sound}});
}

}  // namespace throng::events
