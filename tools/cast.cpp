#include "tools/cast.hpp"

#include "events/keys.hpp"
#include "events/wording.hpp"
#include "tools/motion.hpp"

#include <algorithm>

namespace throng::tools {
namespace {

using events::Field;
using ActorKey = events::Key<Actor>;

constexpr ActorKey kListenerKeys[] = {
    {"position", kIntoPose<read_position>},
    {"forward", kIntoPose<read_facing>},
    {"up", kIntoPose<read_up>},
    {"half_width", kIntoPose<read_half_width>},
};

constexpr ActorKey kEmitterKeys[] = {
    {"position", kIntoPose<read_position>},
    {"direction", kIntoPose<read_facing>},
    {"occlusion", kIntoPose<read_occlusion>},
    events::kMaxInstances<Actor>,
    events::kWhenFull<Actor>,
};

void number_in_file_order(events::ByName<Actor>& actors) {
  std::vector<Actor*> ordered;
  for (auto& entry : actors) ordered.push_back(&entry.second);
  std::ranges::sort(ordered, {}, &Actor::place);
  for (std::size_t i = 0; i < ordered.size(); ++i) ordered[i]->index = i;
}

}  // namespace

void read_listeners(const Field& field, Cast& cast) {
  const auto* table = field.node().as<events::Table>();
  const auto is_table = [](const events::Node& node) {
    return node.as<events::Table>() != nullptr;
  };
  if (table == nullptr || std::ranges::any_of(table->entries, is_table)) {
    read_named_tables(field, kListenerKeys, cast.listeners);
  } else {
    Actor& listener = cast.listeners[kSoleListener];
    listener.place = field.node().place;
    read_table(field, kSoleListener, kListenerKeys, listener);
  }
  if (std::ssize(cast.listeners) <= kMaxListeners) return;
  field.problems().add(table->entries[kMaxListeners].place,
                       "there are " + events::counted(cast.listeners.size(), "listener") +
                           "; use at most " + events::to_text(kMaxListeners));
}

void read_emitters(const Field& field, Cast& cast) {
  read_named_tables(field, kEmitterKeys, cast.emitters);
}

std::vector<events::KeyList> list_cast_keys() {
  return {{"Listener", events::names_of(kListenerKeys)},
          {"Emitter", events::names_of(kEmitterKeys)}};
}

void complete_cast(Cast& cast, events::Problems& problems) {
  if (cast.listeners.empty()) cast.listeners.try_emplace(kSoleListener);
  number_in_file_order(cast.listeners);
  number_in_file_order(cast.emitters);
  cast.is_2d = std::ranges::any_of(
      cast.listeners, [](const auto& entry) { return entry.second.pose.half_width.has_value(); });
  for (auto& [name, listener] : cast.listeners) {
    const std::string owner = name == kSoleListener ? name : events::title("listener", name);
    if (listener.pose.up && !listener.pose.facing) listener.pose.facing = Listener{}.forward;
    check_dimensions(listener.pose, cast, owner, problems);
    const std::string fault = fault_in_listener_pose(listener.pose, listener);
    if (!fault.empty()) problems.add(listener.place, std::string(owner).append(": ").append(fault));
  }
  for (const auto& [name, emitter] : cast.emitters) {
    check_dimensions(emitter.pose, cast, events::title("emitter", name), problems);
  }
}

void check_dimensions(const Pose& pose, const Cast& cast, const std::string& owner,
                      events::Problems& problems) {
  if (!pose.flat || cast.is_2d) return;
  problems.add(*pose.flat, owner +
                               ": [x, y] is for a 2D scene; use [x, y, z], or give the "
                               "listener a half_width");
}

std::string fault_in_listener_pose(const Pose& pose, const Actor& listener) {
  if (listener.pose.half_width) {
    if (pose.facing || pose.up) return "a 2D listener does not turn; remove forward and up";
    return pose.position.value_or(Vec3{}).z == 0 ? "" : "a 2D listener has no z; use [x, y]";
  }
  if (pose.half_width) return "this listener is 3D; give it a half_width where it is declared";
  if (!pose.up) return "";
  if (!pose.facing) return "it has up alone; add forward";
  return are_parallel(*pose.facing, *pose.up) ? "up is parallel to forward; change one of them"
                                              : "";
}

}  // namespace throng::tools
