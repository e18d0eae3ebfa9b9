#include "core/bus_flow.hpp"

#include <algorithm>

namespace throng::core {

std::vector<BusFlow::Hop> BusFlow::path(std::uint32_t from, std::uint32_t to,
                                        bool with_side_chains) const {
  struct Visit {
    Hop hop;
    std::size_t previous;
  };
  std::vector<Visit> visits{{{from, Way::parent}, 0}};
  std::vector<bool> seen(hops_.size());
  for (std::size_t at = 0; at < visits.size(); ++at) {
    if (at > 0 && visits[at].hop.to == to) {
      std::vector<Hop> found;
      for (std::size_t back = at; back > 0; back = visits[back].previous) {
        found.push_back(visits[back].hop);
      }
      std::ranges::reverse(found);
      return found;
    }
    for (const Hop& hop : hops_[visits[at].hop.to]) {
      if (seen[hop.to] || (hop.way == Way::side_chain && !with_side_chains)) continue;
      seen[hop.to] = true;
      visits.push_back({hop, at});
    }
  }
  return {};
}

std::vector<std::uint32_t> BusFlow::sorted(std::span<const std::uint32_t> order) const {
  std::vector<std::uint32_t> result;
  std::vector<bool> placed(hops_.size());
  std::vector<std::size_t> next_hop(hops_.size());
  std::vector<std::uint32_t> waiting(order.rbegin(), order.rend());
  while (!waiting.empty()) {
    const std::uint32_t bus = waiting.back();
    if (next_hop[bus] < hops_[bus].size()) {
      waiting.push_back(hops_[bus][next_hop[bus]++].to);
      continue;
    }
    waiting.pop_back();
    if (!placed[bus]) result.push_back(bus);
    placed[bus] = true;
  }
  return result;
}

}  // namespace throng::core
