#pragma once

#include <cstdlib>
#include <limits>

#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
#define THRONG_HAVE_MALLINFO2
#include <malloc.h>
#endif

// Memory as the allocator sees it, on every thread, rather than as the mixer reports it.

namespace throng::bench {

#ifdef THRONG_HAVE_MALLINFO2
inline constexpr const char* kHeapObstacle = "";
inline double heap_bytes() {
  const struct mallinfo2 info = mallinfo2();
  return static_cast<double>(info.uordblks + info.hblkhd);
}
#else
inline constexpr const char* kHeapObstacle = "needs glibc";
inline double heap_bytes() { return std::numeric_limits<double>::quiet_NaN(); }
#endif

}  // namespace throng::bench
