// How a `BusGraph` takes on a new plan while it sounds.

#include "core/bus_graph.hpp"

#include <algorithm>

namespace throng::core {
namespace {

/// From the bus's input to that of `master`, at the end of the last tick.
float gain_to_master(const BusNode& bus, const BusNode& master) noexcept {
  return gain_between(&bus, &master, [](const BusNode& node) {
    return node.compressor.gain() * node.makeup.now.end * node.fader().end;
  });
}

}  // namespace

bool BusGraph::install(const BusPlan& plan) noexcept {
  const auto old_steps = plan_ != nullptr ? steps() : std::span<const BusPlan::Step>{};
  for (const BusPlan::Step& step : old_steps) {
    if (!step.node->active) continue;
    for (Outlet& outlet : step.node->outlets) {
      outlet.onward_gain = gain_to_master(*outlet.target, master());
    }
  }

  plan_ = &plan;
  std::ranges::fill(nodes_, nullptr);
  std::size_t position = 0;
  for (const BusPlan::Step& step : steps()) {
    nodes_[index_of(step.node->handle)] = step.node.get();
    step.node->position = position++;
  }
  for (const BusPlan::Step& step : old_steps) {
    if (node_of(nodes_, step.node->handle) == nullptr) step.node->effects.abandon();
  }
  for (const BusPlan::Binding& binding : plan.parameters) {
    if (binding.values != nullptr) binding.values->bind(binding.index);
  }

  bool rearranged = false;
  has_ducks_ = false;
  for (const BusPlan::Step& step : steps()) {
    BusNode& node = *step.node;
    const bool known = node.wiring != nullptr;
    const BusNode* const parent = node.parent;
    const Limit* const limit = node.limit;
    rewire(node, step);
    rearranged |= known && (node.parent != parent || node.limit != limit);
  }
  snapshots_.install(plan);
  snapshots_.lay_targets(plan, nodes_);
  pitches_move_ = parameters_move_ = true;
  inherit();
  return rearranged;
}

void BusGraph::rewire(BusNode& node, const BusPlan::Step& step) noexcept {
  const BusWiring& wiring = *step.wiring;
  node.wiring = &wiring;
  node.parent = node_of(nodes_, wiring.routes[BusWiring::kParent].to);
  node.limit = step.limit.get();
  node.limited = node.limit != nullptr    ? &node
                 : node.parent != nullptr ? node.parent->limited
                                          : nullptr;
  node.effects.install(wiring.effects);
  if (wiring.compressor != nullptr) wiring.compressor->configure(wiring.compressor_numbers);
  tune_compressor(node);
  node.ducker.install(wiring.ducks);
  has_ducks_ |= !wiring.ducks.empty() || node.ducker.target() != 1;
  reroute(node);
}

// Outlets that the wiring no longer has fade out while the new ones fade in.
void BusGraph::reroute(BusNode& node) noexcept {
  const auto& routes = node.wiring->routes;
  std::array<bool, BusWiring::kParent + 1> open{};
  for (Outlet& outlet : node.outlets) {
    if (outlet.route != Outlet::kClosing) {
      open[outlet.route] = routes[outlet.route].to == outlet.target->handle;
      if (open[outlet.route]) continue;
      outlet.route = Outlet::kClosing;
      outlet.gain.fade.aim(0, 0);
      outlet.gain.settling.start(dimensions_.declick_frames);
    }
    // The old target may be mixed too early now, or gone. `master` is always still to come.
    if (node_of(nodes_, outlet.target->handle) == nullptr ||
        outlet.target->position > node.position) {
      outlet.target = &master();
      outlet.gain.now.end = times(outlet.gain.now.end, outlet.onward_gain);
    }
  }
  for (std::size_t route = 0; route < routes.size(); ++route) {
    if (open[route] || !routes[route].to) continue;
    BusGain gain(0);
    gain.aim(routes[route].gain, 0, dimensions_.declick_frames);
    node.outlets.push_back({route, nodes_[index_of(routes[route].to)], gain});
  }
}

}  // namespace throng::core
