#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

// The Markdown tables that end a run. A figure that was not measured is NaN.

namespace throng::bench {

inline constexpr const char* kNoFigure = "-";

/// A figure with a fixed number of decimals, or `kNoFigure` for NaN.
std::string fixed(double value, int decimals, const std::string& unit = "");

struct Table {
  std::string title;
  std::vector<std::string> header;
  /// The leading columns that say what a row is. A row with no figure after them is left out.
  std::size_t label_columns = 1;
  std::vector<std::vector<std::string>> rows{};
};

enum class Bound : std::uint8_t { at_least, at_most };

/// One of the project's targets, beside what was measured.
struct Target {
  std::string what;
  Bound bound;
  double limit;
  double measured;
  std::string unit{};
  int decimals = 1;
  /// Why it cannot be measured here, if so.
  std::string obstacle{};
};

struct Report {
  std::vector<Table> tables;
  /// Printed next to the targets.
  Table headline;
  std::vector<Target> targets;
};

/// The tables that have figures, and last the targets that were measured or cannot be.
void print(std::ostream& out, const Report& report);

}  // namespace throng::bench
