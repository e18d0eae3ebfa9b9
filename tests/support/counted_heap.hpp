#pragma once

#include <atomic>
#include <cstddef>

// What goes through operator new and delete, in a program that is built with counted_heap.cpp.

namespace throng::test {

inline std::atomic<std::size_t> bytes_in_use = 0;
inline std::atomic<std::size_t> heap_calls = 0;

}  // namespace throng::test
