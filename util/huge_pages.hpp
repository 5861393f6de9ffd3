#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

#include <sys/mman.h>

namespace ludolab {

inline constexpr std::size_t kPageBytes = 4096;

/// Asks for huge pages in memory that has not been touched yet. Searches jump all over their tables
/// and weights, and small pages would make most visits miss the TLB.
inline void advise_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (std::align(kPageBytes, 1, memory, bytes) != nullptr) {
    madvise(memory, bytes, MADV_HUGEPAGE);
  }
#endif
}

/// A large array of zeroed items, which takes real memory only where it is written.
template <class T>
class HugePages {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit HugePages(std::size_t count) : items_(nullptr, Unmap{count * sizeof(T)}), count_(count) {
    const std::size_t bytes = count * sizeof(T);
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {  // NOLINT(performance-no-int-to-ptr): the macro's own cast
      throw std::bad_alloc();
    }
    advise_huge_pages(memory, bytes);
    items_.reset(static_cast<T*>(memory));
  }

  [[nodiscard]] std::size_t size() const { return count_; }
  /// Prefaults all pages, so that no page fault is charged to a search's clock. The items must
  /// still be zero.
  void commit() {
    auto* const bytes = reinterpret_cast<volatile unsigned char*>(items_.get());
    for (std::size_t offset = 0; offset < count_ * sizeof(T); offset += kPageBytes) {
      // A read before the write would map the zero page, and lose the huge page.
      bytes[offset] = 0;
    }
  }

  T& operator[](std::size_t index) { return items_.get()[index]; }
  const T& operator[](std::size_t index) const { return items_.get()[index]; }

 private:
  struct Unmap {
    std::size_t bytes;
    void operator()(T* items) const { munmap(items, bytes); }
  };

  std::unique_ptr<T, Unmap> items_;
  std::size_t count_;
};

}  // namespace ludolab
