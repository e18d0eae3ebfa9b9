#include "core/engine.hpp"

#include "dsp/denormals.hpp"

#include <algorithm>

namespace throng::core {

Engine::Engine(Shared& shared)
    : shared_(shared),
      dimensions_(shared.dimensions),
      buses_(dimensions_, dsp::kernels_for(dimensions_.max_simd), shared.catalog.buses.statuses()),
      voices_(dimensions_, buses_),
      space_(dimensions_, shared.world, voices_),
      seating_(dimensions_, voices_, buses_, space_),
      stacking_(dimensions_, voices_, seating_, space_),
      steering_(dimensions_, shared.world, voices_, space_, seating_),
      ranking_(dimensions_),
      streams_(dimensions_, shared.feeder, shared.catalog.sounds.editions, voices_),
      mixer_(dimensions_, dsp::kernels_for(dimensions_.max_simd), buses_,
             shared.catalog.sounds.editions, streams_, space_),
      lifecycle_(voice_parts()),
      admission_(voice_parts(), lifecycle_),
      to_mix_(with_room_for<VoiceMixer::Turn>(static_cast<std::size_t>(dimensions_.max_voices))),
      to_tend_(with_room_for<Track*>(dimensions_.tracked())),
      finishes_(with_room_for<Finish>(dimensions_.tracked())),
      split_tick_(static_cast<std::size_t>(dimensions_.tick_frames * dimensions_.channels)) {}

VoiceParts Engine::voice_parts() noexcept {
  return {dimensions_,     now_,      buses_,   shared_.catalog.sounds,
          shared_.slots,   voices_,   space_,   seating_,
          stacking_,       steering_, streams_, mixer_,
          shared_.reporter};
}

void Engine::render(std::span<float> interleaved, bool waits_for_streams) noexcept {
  const dsp::FlushDenormals flush;
  streams_.set_waiting(waits_for_streams);
  // A part of a frame would swap the channels from here on.
  const std::size_t odd = interleaved.size() % static_cast<std::size_t>(dimensions_.channels);
  std::ranges::fill(interleaved.last(odd), 0.0f);
  interleaved = interleaved.first(interleaved.size() - odd);
  while (!interleaved.empty()) {
    std::size_t count = split_tick_.size();
    if (unread_.empty() && interleaved.size() >= count) {
      tick(interleaved.data());
    } else {
      if (unread_.empty()) {
        tick(split_tick_.data());
        unread_ = split_tick_;
      }
      count = std::min(unread_.size(), interleaved.size());
      std::copy_n(unread_.begin(), count, interleaved.begin());
      unread_ = unread_.subspan(count);
    }
    interleaved = interleaved.subspan(count);
    // Only at whole ticks, so that slots come free in the same order whatever the sizes are.
    if (unread_.empty()) shared_.reporter.publish(now_ - latency_frames());
  }
}

void Engine::tick(float* interleaved) noexcept {
  shared_.hooks.adopt([this](const TickHook& hook) { hook_ = hook ? &hook : nullptr; });
  if (hook_ != nullptr) (*hook_)(now_);
  shared_.observers.adopt();
  for (const auto& observer : shared_.observers) observer->before_tick(now_);
  take_commands();
  lifecycle_.stop_orphans();
  if (buses_.advance_pitches()) {
    for (const Track& track : voices_.tracks()) voices_.stir(track.slot);
  }
  admission_.admit_due();
  stacking_.balance(now_);
  voices_.prepare();
  lifecycle_.check_streams();
  choose_real_voices();
  stacking_.follow(now_);

  mixer_.mix_fades();
  play_tracks();
  buses_.mix_down(interleaved);

  now_ += dimensions_.tick_frames;
  real_ -= lifecycle_.complete_fades();
  report_next_victims();
  count_voices();
  shared_.reporter.publish(now_ - dimensions_.tick_frames - latency_frames());
  shared_.clock.store(now_, std::memory_order_relaxed);
}

void Engine::take_commands() noexcept {
  // The plan and the world are read after the queue is opened, so they are no older than any
  // command.
  shared_.queue.open();
  space_.update();
  steering_.update(now_);
  const std::uint64_t replacements = shared_.catalog.sounds.replacements();
  shared_.catalog.buses.plans().adopt([this](const BusPlan& plan) {
    if (!buses_.install(plan)) return;
    admission_.judge_everyone();
    lifecycle_.follow_buses(0);
  });
  admission_.renew_voices(replacements);
  shared_.queue.drain([this](const Command& command) {
    if (command.kind == Command::Kind::play) {
      admission_.receive(command.index);
    } else if (command.kind < Command::Kind::bus_pause) {
      lifecycle_.apply(command);
    } else if (buses_.apply(command)) {
      lifecycle_.follow_buses(command.fade_frames);
    }
  });
}

void Engine::choose_real_voices() noexcept {
  const Ranking::Result result = ranking_.rank(voices_.tracks(), buses_.prepare(), space_.gains());
  for (const std::uint32_t slot : result.silenced) {
    // A strip lags behind the gain by which the voice was ranked.
    voices_[slot].has_strip() ? lifecycle_.silence(slot) : mixer_.drop(voices_[slot]);
  }
  for (const std::uint32_t slot : result.outranked) lifecycle_.silence(slot, Cut::make_room);
  real_ = result.real;
  count_voices();
}

// Real and virtual voices move by the same sum, so a voice comes back on the exact sample. The
// pass over all tracks touches nothing else, and leaves the rest for shorter ones.
void Engine::play_tracks() noexcept {
  finishes_.clear();
  to_mix_.clear();
  to_tend_.clear();
  for (Track& track : voices_.tracks()) {
    if (track.real) to_mix_.push_back({track.position, &voices_[track.slot], track.slot});
    track.position += track.advance;
    if (track.position >= track.end || track.has_outdated_claims()) {
      to_tend_.push_back(&track);
    } else {
      report_progress(track);
    }
  }
  mixer_.mix(to_mix_);
  for (Track* const track : to_tend_) {
    if (track->position >= track->end) pass_end(*track);
    report_progress(*track);
  }
  // A claim looks at every layer of its play, so all must be back within their clips first.
  for (const Track* const track : to_tend_) {
    if (track->has_outdated_claims()) seating_.reweigh(track->slot);
  }
  for (const Finish& finish : finishes_) {
    VoiceRecord& voice = voices_[finish.slot];
    real_ -= static_cast<int>(voices_.track_of(voice)->real);
    if (!mixer_.rings(voice)) mixer_.drop(voice);
    lifecycle_.end_layer(finish.slot, {.frame = finish.frame});
  }
  voices_.end_tick();
  streams_.end_tick();
}

inline void Engine::report_progress(const Track& track) noexcept {
  shared_.slots.report(track.slot,
                       {track.real ? VoiceState::real : VoiceState::virtualized, track.looping,
                        static_cast<std::uint32_t>(dsp::whole_frames(track.position))});
}

void Engine::pass_end(Track& track) noexcept {
  VoiceRecord& voice = voices_[track.slot];
  if (!voice.looping) {
    const dsp::Fixed left = track.end - (track.position - track.advance);
    const int frames = voice.motion.frames_within(left, dimensions_.tick_frames - voice.delay);
    finishes_.push_back({track.slot, now_ + voice.delay + frames});
  }
  const dsp::Playhead playhead = voice.route().course.wrapped({track.position, voice.laps});
  if (voice.streams()) streams_.wrap(voice, dsp::whole_frames(track.position - playhead.position));
  track.position = playhead.position;
  voice.laps = static_cast<std::uint8_t>(playhead.laps);
}

void Engine::count_voices() noexcept {
  shared_.reporter.count_voices(
      real_, static_cast<int>(seating_.everyone().size()) - lifecycle_.spent_voices() - real_);
}

void Engine::report_next_victims() noexcept {
  const std::span<BusStatus> statuses = shared_.catalog.buses.statuses();
  for (const BusPlan::Step& step : buses_.steps()) {
    Voice victim;
    if (Limit* const limit = step.limit.get(); limit != nullptr && limit->full()) {
      if (limit->rule != WhenFull::refuse) victim = voices_.handle(seating_.weakest(*limit));
    } else if (step.node->parent != nullptr) {
      victim =
          statuses[index_of(step.node->parent->handle)].next_victim.load(std::memory_order_relaxed);
    }
    statuses[index_of(step.node->handle)].next_victim.store(victim, std::memory_order_relaxed);
  }
}

}  // namespace throng::core
