#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace throng::core {

/// Which buses, by index, need which others' output within a tick.
class BusFlow {
 public:
  enum class Way : std::uint8_t { parent, send, side_chain };
  struct Hop {
    std::uint32_t to;
    Way way;
  };

  explicit BusFlow(std::size_t buses) : hops_(buses) {}

  void connect(std::uint32_t from, Hop hop) { hops_[from].push_back(hop); }

  /// A shortest way of one hop or more, or nothing. A side chain passes no sound on, so it counts
  /// only if asked for.
  std::vector<Hop> path(std::uint32_t from, std::uint32_t to, bool with_side_chains) const;

  /// Puts each bus after all those that need it, and otherwise keeps the order: that of a sum
  /// shows in its last bits. There must be no cycle.
  std::vector<std::uint32_t> sorted(std::span<const std::uint32_t> order) const;

 private:
  std::vector<std::vector<Hop>> hops_;
};

}  // namespace throng::core
