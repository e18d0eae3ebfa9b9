#include "tools/stage.hpp"

#include <algorithm>
#include <utility>

namespace throng::tools {

Stage::Stage(const Timeline& timeline, std::size_t most_voices, Mixer& mixer)
    : mixer_(mixer),
      listeners_(timeline.cast.listeners.size()),
      first_lent_(listeners_ + timeline.cast.emitters.size()),
      next_lent_(first_lent_),
      bodies_(first_lent_ + std::min(timeline.moved_plays, most_voices + 1)) {
  moving_.reserve(bodies_.size());
  for (const auto& [name, actor] : timeline.cast.listeners) {
    Body& body = bodies_[actor.index];
    body.turn.emplace();
    if (actor.pose.half_width) body.half_width.emplace();
    move(listener(actor.index), actor.pose, 0, {});
  }
  for (const auto& [name, actor] : timeline.cast.emitters) {
    const BodyId id = declared_emitter(actor.index);
    bodies_[id].emitter = mixer.add_emitter(actor.settings);
    // So that a half turn stays in the plane of the screen.
    if (timeline.cast.is_2d) bodies_[id].up = {0, 0, 1};
    move(id, actor.pose, 0, {});
  }
  for (std::size_t id = first_lent_; id < bodies_.size(); ++id) {
    bodies_[id].emitter = mixer.add_emitter();
  }
}

Stage::BodyId Stage::lend(const Pose& pose, std::int64_t frame) {
  // In turn, so that an emitter rests as long as it can. There are more than there can be voices.
  BodyId id = 0;
  do {
    id = static_cast<BodyId>(next_lent_);
    if (++next_lent_ == bodies_.size()) next_lent_ = first_lent_;
  } while (mixer_.info(bodies_[id].borrower).state != VoiceState::ended);

  Pose start = pose;
  if (!start.position) start.position = bodies_.front().path.position(frame);
  if (!start.occlusion) start.occlusion = 0;
  move(id, start, frame, {});
  return id;
}

void Stage::move(BodyId id, const Pose& pose, std::int64_t frame, Seconds fade) {
  Body& body = bodies_[id];
  const Fade span{frame, to_frame(fade.count(), mixer_.config().sample_rate)};
  if (pose.position) body.path.head_for(*pose.position, span);
  if (pose.occlusion) body.occlusion.head_for(*pose.occlusion, span);
  if (pose.half_width) body.half_width->head_for(*pose.half_width, span);
  if (pose.up) body.up = *pose.up;
  if (pose.facing && body.turn) {
    body.turn->head_for(*pose.facing, body.up, span);
  } else if (pose.facing) {
    body.turn.emplace().head_for(*pose.facing, body.up, {});
  }
  body.still_from = std::max(body.still_from, span.start + span.frames);
  body.is_removed = false;
  if (!std::exchange(body.is_in_moving, true)) moving_.push_back(id);
}

void Stage::remove(BodyId id, std::int64_t frame, std::optional<Seconds> fade) {
  Body& body = bodies_[id];
  if (!std::exchange(body.is_removed, true)) tell_mixer(id, frame);
  if (id < listeners_) return mixer_.remove_listener(static_cast<int>(id));
  if (fade) return mixer_.remove_emitter(body.emitter, *fade);
  mixer_.remove_emitter(body.emitter);
}

void Stage::advance_to(std::int64_t frame) {
  std::erase_if(moving_, [&](BodyId id) {
    Body& body = bodies_[id];
    if (!body.is_removed) tell_mixer(id, frame);
    body.is_in_moving = frame < body.still_from && !body.is_removed;
    return !body.is_in_moving;
  });
}

void Stage::tell_mixer(BodyId id, std::int64_t frame) {
  const Body& body = bodies_[id];
  const Vec3 position = body.path.position(frame);
  const Vec3 velocity = body.path.velocity(frame, mixer_.config().sample_rate);
  if (id >= listeners_) {
    mixer_.set_position(body.emitter, position);
    mixer_.set_velocity(body.emitter, velocity);
    mixer_.set_occlusion(body.emitter, body.occlusion.value(frame));
    if (body.turn) mixer_.set_direction(body.emitter, body.turn->orientation(frame).forward);
  } else if (body.half_width) {
    mixer_.set_listener_2d({position.x, position.y, body.half_width->value(frame), velocity},
                           static_cast<int>(id));
  } else {
    const Orientation facing = body.turn->orientation(frame);
    mixer_.set_listener({position, facing.forward, facing.up, velocity}, static_cast<int>(id));
  }
}

}  // namespace throng::tools
