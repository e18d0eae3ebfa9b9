#include "events/live/piece.hpp"

#include <algorithm>
#include <cmath>

namespace throng::events {
namespace {

Course course_of(const Variation& take, bool loops) {
  const auto& [clip, settings] = take;
  const double frame = clip.duration().count() / static_cast<double>(clip.frames());
  const auto frame_at = [&](Seconds time) {
    return std::min<std::int64_t>(std::llround(time.count() / frame), clip.frames());
  };
  const auto time_of = [&](std::int64_t count) { return static_cast<double>(count) * frame; };
  const LoopRegion all{frame_at(settings.start), frame_at(settings.end.value_or(clip.duration()))};
  Course course{.start = time_of(all.start),
                .end = time_of(all.end),
                .frame = frame,
                .pitch = kPitchRange.clamp(settings.pitch)};
  if (!loops) return course;
  const LoopRegion own = clip.format().loop.value_or(all);
  course.loop_start = time_of(settings.loop_start.value_or(own.start));
  course.loop_end = time_of(std::min(settings.loop_end.value_or(own.end), all.end));
  return course;
}

}  // namespace

bool has_sound(const BankContents& bank, std::string_view name) {
  return sound_number(bank, name) != kNoIndex;
}

Piece make_piece(Library& library, const BankContents& bank, std::string_view sound, Role role,
                 std::string_view name) {
  const bool is_speech = role == Role::dialogue;
  Piece piece{
      .sound = library.sound(bank, sound, role),
      .origin = library.origin(is_speech ? TraceSource::dialogue : TraceSource::music, name, sound),
      .bus = is_speech ? Bus::dialogue : Bus::music,
      .loops = role == Role::looping_music};
  if (!piece.sound) return piece;

  const LayeredSound recipe = library.recipe(bank, sound, role);
  piece.bus = recipe.whole.ignore_pause ? Bus{} : recipe.whole.bus;
  // The mixer reports the position of the first layer that sounds.
  const auto always_sounds = [](const Layer& layer) { return layer.when.empty(); };
  const auto first = std::ranges::find_if(recipe.layers, always_sounds);
  if (first == recipe.layers.end()) return piece;
  const Course usual = course_of(first->variations.front(), piece.loops);
  const bool is_certain = std::ranges::all_of(first->variations, [&](const Variation& take) {
    return course_of(take, piece.loops) == usual;
  });
  piece.course = course_of(first->variations.front(), piece.loops && is_certain);
  piece.course.is_end_known =
      !piece.loops && is_certain && std::ranges::count_if(recipe.layers, always_sounds) == 1;
  return piece;
}

void BusPauses::add(Bus bus, const Mixer& mixer) {
  while (bus && bus != Bus::master && !parents_.contains(bus.id)) {
    const std::optional<BusSettings> settings = mixer.bus_settings(bus);
    if (!settings) return;
    parents_.emplace(bus.id, settings->parent);
    bus = settings->parent;
  }
}

bool BusPauses::holds(Bus bus, const Mixer& mixer) const noexcept {
  if (!bus) return false;
  // Counted, since buses that were moved while they were learnt may seem to form a cycle.
  for (std::size_t step = 0; step <= parents_.size(); ++step) {
    if (mixer.is_paused(bus)) return true;
    const auto parent = parents_.find(bus.id);
    if (parent == parents_.end()) break;
    bus = parent->second;
  }
  return mixer.is_paused(Bus::master);
}

}  // namespace throng::events
