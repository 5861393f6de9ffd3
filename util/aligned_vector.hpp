#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace ludolab {

template <class T>
struct CacheLineAllocator {
  using value_type = T;
  static constexpr std::align_val_t kCacheLine{64};

  CacheLineAllocator() = default;
  template <class Other>
  explicit CacheLineAllocator(const CacheLineAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), kCacheLine));
  }
  void deallocate(T* items, std::size_t /*count*/) { ::operator delete(items, kCacheLine); }

  friend bool operator==(CacheLineAllocator, CacheLineAllocator) = default;
};

/// A vector that begins on a cache line, so that no SIMD load spans two.
template <class T>
using AlignedVector = std::vector<T, CacheLineAllocator<T>>;

}  // namespace ludolab
