#pragma once

#include <chrono>
#include <cstddef>
#include <iosfwd>
#include <string>

namespace throng::tools {

bool standard_error_is_a_terminal();

/// A line on a terminal that says how far a job has come. A short job never shows it, and it is
/// wiped at the end.
class ProgressLine {
 public:
  /// With no terminal it does nothing.
  ProgressLine(std::ostream* terminal, std::string activity);
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  /// From 0 to 1.
  void update(double done);

 private:
  using Clock = std::chrono::steady_clock;

  std::ostream* terminal_;
  std::string activity_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_shown_ = start_;
  std::size_t width_ = 0;
};

/// "0:07", "12:30" or "1:05:00".
std::string to_clock_time(std::chrono::seconds time);

}  // namespace throng::tools
