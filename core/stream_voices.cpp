#include "core/stream_voices.hpp"

#include "core/containers.hpp"
#include "core/pushed_frames.hpp"
#include "dsp/resampler.hpp"

#include <algorithm>
#include <utility>

namespace throng::core {
namespace {

/// Time for the feeder to notice a release and read past the seam, with a large device buffer.
constexpr Seconds kExitNotice{0.06};
constexpr Seconds kPatience{0.1};

}  // namespace

StreamVoices::StreamVoices(const Dimensions& dimensions, StreamFeeder& feeder,
                           EditionTable& editions, VoicePool& voices)
    : dimensions_(dimensions),
      feeder_(feeder),
      editions_(editions),
      voices_(voices),
      streams_(static_cast<std::size_t>(dimensions.max_streams)),
      slots_(with_room_for<std::uint32_t>(streams_.size())) {}

// A `PcmQueue` may outlive the mixer, and be played by another.
StreamVoices::~StreamVoices() {
  waits_ = false;
  while (!slots_.empty()) close(voices_[slots_.back()]);
}

bool StreamVoices::can_open(const SoundData& sound) noexcept {
  // Pairs with the release in `close`.
  return sound.pushed == nullptr || !sound.pushed->has_voice.load(std::memory_order_acquire);
}

void StreamVoices::open(std::uint32_t slot) noexcept {
  VoiceRecord& voice = voices_[slot];
  do {
    next_stream_ = (next_stream_ + 1) % streams_.size();
  } while (streams_[next_stream_].demand.voice);
  voice.stream = static_cast<std::uint16_t>(next_stream_);
  Stream& stream = streams_[voice.stream];
  const Edition edition = editions_.pin(voice.sound->edition->handle)->handle;
  stream = {.demand = {voices_.handle(slot), edition, voice.sound},
            .view = {&voice.route().course, voice.sound->channels, 0, {}, {}},
            .place = static_cast<std::uint32_t>(slots_.size())};
  slots_.push_back(slot);

  PushedFrames* const pushed = voice.sound->pushed;
  if (pushed == nullptr) {
    restart(voice);
    return;
  }
  pushed->has_voice.store(true, std::memory_order_relaxed);
  stream.view.origin = pushed->played.load(std::memory_order_relaxed);
  // Where another voice left off is no attack, so it fades in.
  voice.laps = stream.view.origin == 0 ? 0 : 1;
}

void StreamVoices::close(VoiceRecord& voice) noexcept {
  const std::size_t index = std::exchange(voice.stream, VoiceRecord::kNoStream);
  Stream& stream = streams_[index];
  const std::uint32_t moved = slots_.back();
  slots_.pop_back();
  if (stream.place < slots_.size()) {
    slots_[stream.place] = moved;
    streams_[voices_[moved].stream].place = stream.place;
  }
  editions_.release(stream.demand.edition, EditionTable::kReference);
  stream = {};
  if (voice.sound->pushed != nullptr) {
    voice.sound->pushed->has_voice.store(false, std::memory_order_release);
    return;
  }
  feeder_.demand(index, {});
  if (waits_) feeder_.feed(index);
}

void StreamVoices::carry_over(const VoiceRecord& voice) noexcept {
  const SoundData& sound = *voice.sound;
  Stream& stream = streams_[voice.stream];
  stream.view.followed = &voice.route().course;
  if (sound.pushed == nullptr)
    stream.view.head = sound.stream->head_for(sound.extent, stream.demand.exit);
}

void StreamVoices::restart(VoiceRecord& voice) noexcept {
  const SoundData& sound = *voice.sound;
  Stream& stream = streams_[voice.stream];
  stream.demand.epoch = ++epoch_;
  stream.demand.exit = voice.looping ? kNoExit : sound.extent.first_course().loop_end();
  stream.view = {&voice.route().course,
                 sound.channels,
                 0,
                 sound.stream->head_for(sound.extent, stream.demand.exit),
                 {}};
  stream.demand.ring_frames = std::max(stream.demand.ring_frames, sound.stream->ring_frames);
  stream.ready = false;
  stream.patience = dimensions_.frames_in(kPatience);
  publish(voice);
  // It has left its loop offline, and may yet be cut in this tick.
  if (voice.sounding) check_source(voice, *voices_.track_of(voice));
}

bool StreamVoices::plan_exit(VoiceRecord& voice) noexcept {
  if (waits_) return false;
  if (has_exit(voice)) return true;
  const SoundData& sound = *voice.sound;
  const dsp::Course& loop = *sound.extent.looped;
  const dsp::Fixed step = voice.steady_motion().step;
  const int notice =
      dimensions_.frames_in(kExitNotice) + dimensions_.tick_frames + dimensions_.declick_frames;
  const std::int64_t safe = playhead(voice) + dsp::whole_frames(step * notice) +
                            dsp::Resampler::reach(step) + dsp::kPrefilterReach;
  const std::int64_t too_soon = safe - parting_frame(sound.extent, loop.loop_end());
  const std::int64_t laps =
      (std::max<std::int64_t>(too_soon, 0) + loop.period() - 1) / loop.period();

  Stream& stream = streams_[voice.stream];
  stream.demand.exit = loop.loop_end() + laps * loop.period();
  stream.view.head = sound.stream->head_for(sound.extent, stream.demand.exit);
  take_supply(voice);
  publish(voice);
  return true;
}

std::int64_t StreamVoices::playhead(VoiceRecord& voice) noexcept {
  return streams_[voice.stream].view.origin + dsp::whole_frames(voices_.position_of(voice));
}

/// The first frame that neither this tick nor a fade after it will read.
std::int64_t StreamVoices::horizon(const VoiceRecord& voice, const Track& track) const noexcept {
  const dsp::Fixed fastest = voice.motion.fastest_step(dimensions_.tick_frames - voice.delay);
  const dsp::Fixed last = track.position + track.advance + fastest * dimensions_.declick_frames;
  return streams_[voice.stream].view.origin + dsp::whole_frames(last) +
         dsp::Resampler::reach(fastest);
}

void StreamVoices::publish(VoiceRecord& voice) noexcept {
  if (PushedFrames* const pushed = voice.sound->pushed) {
    pushed->played.store(std::min(playhead(voice), pushed->written.load(std::memory_order_relaxed)),
                         std::memory_order_release);
    return;
  }
  Demand& demand = streams_[voice.stream].demand;
  demand.from = playhead(voice) - voice.sound->stream->look_behind;
  feeder_.demand(voice.stream, demand);
}

void StreamVoices::end_tick() noexcept {
  for (const std::uint32_t slot : slots_) publish(voices_[slot]);
}

/// False if the stream has failed.
bool StreamVoices::take_supply(const VoiceRecord& voice) noexcept {
  Stream& stream = streams_[voice.stream];
  const Supply supply = feeder_.supply(voice.stream);
  if (supply.epoch != stream.demand.epoch) return true;
  stream.view.body = supply.frames;
  if (supply.exit != stream.demand.exit) {
    const std::int64_t parting = parting_frame(voice.sound->extent, stream.demand.exit);
    stream.view.body.end = std::min(supply.frames.end, parting - dsp::kPrefilterReach);
  }
  return !supply.failed;
}

StreamVoices::Readiness StreamVoices::prepare(VoiceRecord& voice, Track& track) noexcept {
  Readiness found =
      voice.sound->pushed != nullptr ? check_queue(voice, track) : check_source(voice, track);
  Stream& stream = streams_[voice.stream];
  if (found == Readiness::failed &&
      stream.failed_frames < feeder_.grace_frames.load(std::memory_order_relaxed)) {
    stream.failed_frames += dimensions_.tick_frames;
    found = Readiness::waiting;
  }
  const bool was_ready = std::exchange(stream.ready, found == Readiness::ready);
  if (stream.ready) {
    stream.step = voice.motion.step;
    stream.patience = 0;
    return found;
  }
  // The frames in hand for its fade were counted at the old speed.
  if (was_ready) voice.motion.step = std::min(voice.motion.step, stream.step);
  const bool overdue = stream.patience > 0 && (stream.patience -= dimensions_.tick_frames) <= 0;
  return found == Readiness::waiting && (was_ready || overdue) ? Readiness::ran_dry : found;
}

StreamVoices::Readiness StreamVoices::check_source(VoiceRecord& voice, Track& track) noexcept {
  Stream& stream = streams_[voice.stream];
  const dsp::Course& course = voice.route().course;
  if (voice.looping && playhead(voice) >= stream.demand.exit - course.period()) {
    const std::int64_t origin = stream.demand.exit - course.loop_end();
    voices_.leave_loop(track.slot, playhead(voice) - origin);
    stream.view.origin = origin;
    stream.view.followed = &voice.route().course;
  }

  Demand& demand = stream.demand;
  std::int64_t end = horizon(voice, track);
  const auto fullest = [&] { return demand.from + demand.ring_frames - kStreamChunkFrames; };
  if (end > fullest() && demand.ring_frames < voice.sound->stream->widest_ring_frames) {
    demand.ring_frames = voice.sound->stream->widest_ring_frames;
    demand.epoch = ++epoch_;
    stream.view.body = {};
    feeder_.demand(voice.stream, demand);
  }
  // With no more than a tick in hand, it would soon run dry again.
  if (!stream.ready && !waits_ && !stream.view.head.holds(playhead(voice))) {
    end = std::max(end, std::min(end + demand.ring_frames / 4, fullest()));
  }
  for (bool last_look = !waits_;; last_look = !feeder_.feed(voice.stream)) {
    const bool healthy = take_supply(voice);
    if (stream.view.covers(demand.from, end)) return Readiness::ready;
    if (!healthy) return Readiness::failed;
    if (last_look) return Readiness::waiting;
  }
}

StreamVoices::Readiness StreamVoices::check_queue(VoiceRecord& voice, Track& track) noexcept {
  Stream& stream = streams_[voice.stream];
  const PushedFrames& pushed = *voice.sound->pushed;
  // Both pair with the releases in `PcmQueue`.
  const bool finished = pushed.finished.load(std::memory_order_acquire);
  const std::int64_t written = pushed.written.load(std::memory_order_acquire);
  stream.view.body = {&pushed.ring, -dsp::kPrefilterReach,
                      written + (finished ? dsp::kPrefilterReach : -dsp::kPrefilterReach)};
  const std::int64_t queued = written - playhead(voice);
  if (finished) return queued > 0 ? Readiness::ready : Readiness::finished;
  if (stream.view.body.end >= horizon(voice, track) &&
      (stream.ready || queued >= pushed.prebuffer)) {
    return Readiness::ready;
  }
  track.advance = 0;
  return Readiness::waiting;
}

}  // namespace throng::core
