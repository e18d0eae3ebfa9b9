#include "tools/interruption.hpp"

#include <atomic>
#include <csignal>

namespace throng::tools {
namespace {

std::atomic<int> waiting_signal = 0;

void note(int signal) {
  waiting_signal = signal;
  std::signal(signal, SIG_DFL);
}

auto defer(int signal) {
  const auto before = std::signal(signal, note);
  // A shell asks this of its background jobs.
  if (before == SIG_IGN) std::signal(signal, SIG_IGN);
  return before;
}

}  // namespace

DeferredInterruption::DeferredInterruption()
    : on_interrupt_(defer(SIGINT)), on_terminate_(defer(SIGTERM)) {}

DeferredInterruption::~DeferredInterruption() {
  std::signal(SIGINT, on_interrupt_);
  std::signal(SIGTERM, on_terminate_);
  if (const int signal = waiting_signal.exchange(0); signal != 0) std::raise(signal);
}

bool DeferredInterruption::is_waiting() const { return waiting_signal != 0; }

}  // namespace throng::tools
