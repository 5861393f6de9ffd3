#pragma once

#include <atomic>
#include <cstdint>

namespace ludolab {

/// A word that threads share without locks. Unlike std::atomic it is trivially constructible, as
/// HugePages requires.
class SharedWord {
 public:
  [[nodiscard]] std::uint64_t load() const {
    return std::atomic_ref(bits_).load(std::memory_order_relaxed);
  }
  void store(std::uint64_t bits) { std::atomic_ref(bits_).store(bits, std::memory_order_relaxed); }

 private:
  mutable std::uint64_t bits_;
};

}  // namespace ludolab
