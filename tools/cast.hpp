#pragma once

#include "events/bank_draft.hpp"
#include "tools/pose.hpp"

#include <throng/space.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace throng::tools {

/// The name of a scene's only listener, if that has no other.
inline constexpr const char* kSoleListener = "listener";

/// A listener or an emitter, as it is when the scene starts.
struct Actor {
  /// Line 0 for the listener of a scene that declares none.
  events::Place place;
  Pose pose;
  /// An emitter's limit.
  EmitterSettings settings;
  /// Among the listeners, or among the emitters. Set by `complete_cast`.
  std::size_t index = 0;
};

struct Cast {
  events::ByName<Actor> listeners;
  events::ByName<Actor> emitters;
  /// True if any listener is. Set by `complete_cast`.
  bool is_2d = false;
};

void read_listeners(const events::Field& field, Cast& cast);
void read_emitters(const events::Field& field, Cast& cast);
std::vector<events::KeyList> list_cast_keys();

/// Adds a listener if there is none, numbers the actors in file order, and checks their poses.
void complete_cast(Cast& cast, events::Problems& problems);

/// Reports [x, y] in a scene that is not 2D, where it more likely lacks a number.
void check_dimensions(const Pose& pose, const Cast& cast, const std::string& owner,
                      events::Problems& problems);

/// Why a listener cannot take a pose. Empty if it can.
std::string fault_in_listener_pose(const Pose& pose, const Actor& listener);

}  // namespace throng::tools
