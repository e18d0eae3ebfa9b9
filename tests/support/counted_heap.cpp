#include "tests/support/counted_heap.hpp"

#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

using throng::test::bytes_in_use;
using throng::test::heap_calls;

struct Header {
  void* block;
  std::size_t size;
};

void* allocate(std::size_t size, std::size_t alignment) {
  char* const block = static_cast<char*>(std::malloc(size + sizeof(Header) + alignment));
  if (block == nullptr) throw std::bad_alloc();
  char* start = block + sizeof(Header);
  start += -reinterpret_cast<std::uintptr_t>(start) % alignment;
  new (start - sizeof(Header)) Header{block, size};
  bytes_in_use += size;
  ++heap_calls;
  return start;
}

void release(void* start) noexcept {
  if (start == nullptr) return;
  const Header header = *(static_cast<Header*>(start) - 1);
  bytes_in_use -= header.size;
  ++heap_calls;
  std::free(header.block);
}

}  // namespace

void* operator new(std::size_t size) { return allocate(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocate(size, static_cast<std::size_t>(alignment));
}
// Sanitizers bring their own array and nothrow forms, which would pass these by.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(size);
}
void* operator new[](std::size_t size) { return operator new(size); }
void operator delete[](void* start) noexcept { release(start); }
void operator delete[](void* start, std::size_t /*size*/) noexcept { release(start); }
void operator delete(void* start) noexcept { release(start); }
void operator delete(void* start, std::size_t /*size*/) noexcept { release(start); }
void operator delete(void* start, std::align_val_t /*alignment*/) noexcept { release(start); }
void operator delete(void* start, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  release(start);
}
