#include "tools/progress.hpp"

#include <algorithm>
#include <cstdio>
#include <ostream>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace throng::tools {
namespace {

using namespace std::chrono_literals;

constexpr auto kInterval = 250ms;

std::string two_digits(std::chrono::seconds::rep number) {
  return std::to_string(100 + number).substr(1);
}

}  // namespace

bool standard_error_is_a_terminal() {
#ifdef _WIN32
  return _isatty(_fileno(stderr)) != 0;
#else
  return isatty(STDERR_FILENO) != 0;
#endif
}

ProgressLine::ProgressLine(std::ostream* terminal, std::string activity)
    : terminal_(terminal), activity_(std::move(activity)) {}

ProgressLine::~ProgressLine() {
  if (width_ > 0) *terminal_ << '\r' + std::string(width_, ' ') + '\r' << std::flush;
}

void ProgressLine::update(double done) {
  if (terminal_ == nullptr || done <= 0) return;
  const Clock::time_point now = Clock::now();
  if (now - last_shown_ < kInterval) return;
  last_shown_ = now;
  const auto left = std::chrono::ceil<std::chrono::seconds>(
      std::chrono::duration<double>(now - start_) * (1 - done) / done);
  std::string line = activity_ + ": " + std::to_string(static_cast<int>(100 * done)) + "%, " +
                     to_clock_time(left) + " left";
  // Spaces rather than an escape code, which not every console knows.
  width_ = std::max(width_, line.size());
  line.resize(width_, ' ');
  *terminal_ << '\r' + line << std::flush;
}

std::string to_clock_time(std::chrono::seconds time) {
  const auto minutes = time.count() / 60;
  const std::string head = minutes < 60
                               ? std::to_string(minutes)
                               : std::to_string(minutes / 60) + ':' + two_digits(minutes % 60);
  return head + ':' + two_digits(time.count() % 60);
}

}  // namespace throng::tools
