#include <throng/trace.hpp>

#include "events/library.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

namespace throng {
namespace {

using events::Recorder;

/// In the order of `Outcome`.
constexpr std::array kFateOf{Fate::finished, Fate::stopped, Fate::stolen, Fate::refused};

/// Puts one record into words.
class EntryMaker {
 public:
  EntryMaker(const events::Library& library, TraceEntry& entry)
      : library_(library), entry_(entry) {}

  void operator()(std::monostate /*none*/) const {}

  void operator()(const Recorder::Start& start) const {
    static_cast<TraceSubject&>(entry_) = subject_of(start.play);
    entry_.fate = start.fate;
  }

  void operator()(const Recorder::End& end) const {
    const Notice& notice = end.notice;
    const Mixer& mixer = library_.mixer();
    (*this)({{end.origin, notice.sound, notice.voice},
             kFateOf[static_cast<std::size_t>(notice.outcome)]});
    entry_.ending = notice;
    const std::int64_t frames = std::max<std::int64_t>(notice.frame - entry_.frame, 0);
    entry_.length = Seconds(static_cast<double>(frames) / mixer.config().sample_rate);
    if (notice.by) entry_.thief = subject_of({end.thief_origin, end.thief_sound, notice.by});
    if (notice.reason != Reason::bus_limit) return;
    if (const auto bus = mixer.bus_settings(notice.bus)) entry_.full_bus = bus->name;
  }

  void operator()(const Recorder::Unknown& unknown) const {
    entry_.source = TraceSource::event;
    entry_.fate = Fate::unknown_event;
    std::string& name = entry_.name;
    name.assign(unknown.name.data(), unknown.length).append(unknown.is_cut ? "..." : "");
    if (name.empty()) name = library_.origins().name_of(unknown.event);
    if (!name.empty()) return;
    std::array<char, 17> text{'#'};
    name.assign(text.data(),
                std::to_chars(&text[1], text.data() + text.size(), unknown.event.hash, 16).ptr);
  }

 private:
  TraceSubject subject_of(const Recorder::Play& play) const {
    TraceSubject subject = library_.origins().find(play.origin);
    if (subject.sound.empty() && play.sound) subject.sound = library_.name_of(play.sound);
    subject.voice = play.voice;
    return subject;
  }

  const events::Library& library_;
  TraceEntry& entry_;
};

bool passes(const TraceEntry& entry, const TraceFilter& filter) {
  const auto has_text = [&](const std::string& name) {
    return name.find(filter.text) != name.npos;
  };
  return filter.source.value_or(entry.source) == entry.source &&
         (filter.fates.empty() ||
          std::ranges::find(filter.fates, entry.fate) != filter.fates.end()) &&
         (!filter.emitter || filter.emitter == entry.emitter) &&
         (has_text(entry.name) || has_text(entry.sound));
}

}  // namespace

TraceSubject Trace::subject_of(std::uint64_t origin) const {
  return library_.origins().find(origin);
}

std::vector<TraceEntry> Trace::entries(const TraceFilter& filter) const {
  TraceCursor cursor;
  return read(cursor, filter);
}

std::vector<TraceEntry> Trace::read(TraceCursor& cursor, const TraceFilter& filter) const {
  // The records are copied first, so that few are overwritten meanwhile. An end replaces its start.
  std::map<std::uint64_t, Recorder::Record> latest;
  const auto keep = [&](std::uint64_t number, const Recorder::Record& record) {
    const auto* end = std::get_if<Recorder::End>(&record.what);
    latest.insert_or_assign(end != nullptr ? end->start_number : number, record);
  };
  cursor.lost += library_.recorder().records().read(cursor.next, keep);

  const int sample_rate = library_.mixer().config().sample_rate;
  std::vector<TraceEntry> entries;
  for (const auto& [number, record] : latest) {
    TraceEntry entry;
    entry.id = number + 1;
    entry.frame = record.frame;
    entry.time = Seconds(static_cast<double>(record.frame) / sample_rate);
    entry.emitter = record.emitter;
    std::visit(EntryMaker(library_, entry), record.what);
    if (passes(entry, filter)) entries.push_back(std::move(entry));
  }
  return entries;
}

}  // namespace throng
