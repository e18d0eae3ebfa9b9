#include "bench/harness/report.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace throng::bench {
namespace {

using Row = std::vector<std::string>;

void print(std::ostream& out, Table table) {
  std::erase_if(table.rows, [&](const Row& row) {
    return std::all_of(row.begin() + static_cast<std::ptrdiff_t>(table.label_columns), row.end(),
                       [](const std::string& cell) { return cell == kNoFigure; });
  });
  if (table.rows.empty()) return;

  table.rows.insert(table.rows.begin(), table.header);
  std::vector<std::size_t> widths(table.header.size(), 3);
  for (const Row& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  Row rule;
  for (const std::size_t width : widths) {
    rule.push_back(std::string(width - 1, '-') + (rule.size() < table.label_columns ? '-' : ':'));
  }
  table.rows.insert(table.rows.begin() + 1, rule);

  out << "\n### " << table.title << "\n\n";
  for (const Row& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      out << "| " << (i < table.label_columns ? std::left : std::right)
          << std::setw(static_cast<int>(widths[i])) << row[i] << ' ';
    }
    out << "|\n";
  }
}

Row to_row(const Target& target) {
  const bool at_least = target.bound == Bound::at_least;
  std::ostringstream limit;
  limit << (at_least ? ">= " : "<= ") << target.limit << target.unit;
  if (std::isnan(target.measured)) return {target.what, limit.str(), target.obstacle, ""};
  const bool met = at_least ? target.measured >= target.limit : target.measured <= target.limit;
  return {target.what, limit.str(), fixed(target.measured, target.decimals, target.unit),
          met ? "yes" : "NO"};
}

}  // namespace

std::string fixed(double value, int decimals, const std::string& unit) {
  if (std::isnan(value)) return kNoFigure;
  const bool rounds_to_zero = std::abs(value) < 0.5 * std::pow(10.0, -decimals);
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << (rounds_to_zero ? 0.0 : value) << unit;
  return text.str();
}

void print(std::ostream& out, const Report& report) {
  for (const Table& table : report.tables) print(out, table);
  print(out, report.headline);

  Table summary{"Targets", {"", "target", "measured", "met"}};
  for (const Target& target : report.targets) {
    if (std::isnan(target.measured) && target.obstacle.empty()) continue;
    summary.rows.push_back(to_row(target));
  }
  print(out, summary);
  if (const std::size_t left_out = report.targets.size() - summary.rows.size(); left_out > 0) {
    out << "\nTargets that this run did not measure: " << left_out << '\n';
  }
}

}  // namespace throng::bench
