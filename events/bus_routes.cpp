#include "events/bus_routes.hpp"

#include "events/wording.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

namespace throng::events {
namespace {

/// A way for the output of a bus to reach another.
struct Route {
  enum class Kind : std::uint8_t { parent, send, side_chain };
  std::size_t from;
  std::size_t to;
  Kind kind;
  Place place;
};

/// The buses by number, in the order of their names.
class Routes {
 public:
  Routes(const ByName<BusDraft>& buses, Problems& problems)
      : buses_(buses), problems_(problems), leaving_(buses.size()) {
    for (const auto& entry : buses) names_.emplace_back(entry.first);
    for (const auto& [name, bus] : buses) add_routes(name, bus);
  }

  /// A depth-first search, with its own stack since a chain may be thousands long.
  void report_cycles() const {
    enum class Mark : std::uint8_t { unseen, on_path, done };
    std::vector<Mark> marks(names_.size());
    std::vector<std::size_t> taken(names_.size());
    std::vector<Route> path;
    for (std::size_t start = 0; start < names_.size(); ++start) {
      for (std::size_t bus = start; marks[start] != Mark::done;) {
        marks[bus] = Mark::on_path;
        if (taken[bus] == leaving_[bus].size()) {
          marks[bus] = Mark::done;
          if (path.empty()) break;
          bus = path.back().from;
          path.pop_back();
          continue;
        }
        const Route& route = path.emplace_back(leaving_[bus][taken[bus]++]);
        if (marks[route.to] == Mark::on_path) {
          report_cycle({std::ranges::find(path, route.to, &Route::from), path.end()});
        }
        if (marks[route.to] == Mark::unseen) {
          bus = route.to;
        } else {
          path.pop_back();
        }
      }
    }
  }

  void check_ducks(const std::string& name, const std::vector<DuckDraft>& ducks) const {
    const std::string owner = title("bus", name) + ": duck";
    const std::vector<bool> is_fed = fed_by(index_of(name));
    for (const DuckDraft& duck : ducks) {
      if (!check_name(*duck.by, owner, "bus", buses_, problems_) ||
          !is_fed[index_of(duck.by->value)])
        continue;
      problems_.add(duck.by->place, owner + ": its own sound reaches " + in_quotes(duck.by->value) +
                                        ", so it would duck itself; use a bus beside it");
    }
  }

 private:
  std::size_t index_of(std::string_view name) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(names_, name) - names_.begin());
  }

  void add_routes(const std::string& name, const BusDraft& bus) {
    const std::string owner = title("bus", name);
    const std::size_t index = index_of(name);
    if (name != "master") {
      leaving_[index].push_back(
          {index, index_of(bus.parent ? bus.parent->value : "master"), Route::Kind::parent, {}});
    }
    for (const auto& [to, volume_db] : bus.sends.value_or(Sends{})) {
      if (!check_name(to, owner + ": sends", "bus", buses_, problems_)) continue;
      leaving_[index].push_back({index, index_of(to.value), Route::Kind::send, to.place});
    }
    if (bus.side_chain &&
        check_name(*bus.side_chain, owner + ": compressor", "bus", buses_, problems_)) {
      const std::size_t from = index_of(bus.side_chain->value);
      leaving_[from].push_back({from, index, Route::Kind::side_chain, bus.side_chain->place});
    }
  }

  /// At the send or side chain that is written last, which has likely closed it.
  void report_cycle(std::span<const Route> cycle) const {
    const auto last = std::ranges::max_element(cycle, {}, &Route::place);
    const auto first = static_cast<std::size_t>(last - cycle.begin());
    std::string chain;
    for (std::size_t i = 0; i < std::min(cycle.size(), kLongestShownCycle); ++i) {
      chain.append(names_[cycle[(first + i) % cycle.size()].from]).append(" -> ");
    }
    if (cycle.size() > kLongestShownCycle) chain += "... -> ";
    const bool is_send = last->kind == Route::Kind::send;
    problems_.add(last->place, title("bus", names_[is_send ? last->from : last->to]) + ": its " +
                                   (is_send ? "send" : "side_chain") + " closes a cycle, " + chain +
                                   std::string(names_[last->from]) +
                                   "; sound must not come back to a bus");
  }

  /// The buses in which this one is heard, itself included.
  std::vector<bool> fed_by(std::size_t start) const {
    std::vector<bool> is_fed(names_.size());
    std::vector<std::size_t> pending{start};
    is_fed[start] = true;
    while (!pending.empty()) {
      const std::size_t bus = pending.back();
      pending.pop_back();
      for (const Route& route : leaving_[bus]) {
        if (route.kind == Route::Kind::side_chain || is_fed[route.to]) continue;
        is_fed[route.to] = true;
        pending.push_back(route.to);
      }
    }
    return is_fed;
  }

  const ByName<BusDraft>& buses_;
  Problems& problems_;
  std::vector<std::string_view> names_;
  std::vector<std::vector<Route>> leaving_;
};

}  // namespace

void check_routes(const ByName<BusDraft>& buses, Problems& problems) {
  const Routes routes(buses, problems);
  routes.report_cycles();
  for (const auto& [name, bus] : buses) {
    if (bus.ducks) routes.check_ducks(name, *bus.ducks);
  }
}

}  // namespace throng::events
