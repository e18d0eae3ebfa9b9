#pragma once

namespace throng::tools {

/// While one exists, Ctrl-C or a request to terminate is only noted, so that half-written files
/// can remove themselves. The signal takes effect when it is destroyed; a second one, at once.
class DeferredInterruption {
 public:
  DeferredInterruption();
  ~DeferredInterruption();
  DeferredInterruption(const DeferredInterruption&) = delete;
  DeferredInterruption& operator=(const DeferredInterruption&) = delete;

  bool is_waiting() const;

 private:
  using Handler = void (*)(int);
  Handler on_interrupt_;
  Handler on_terminate_;
};

}  // namespace throng::tools
