#pragma once

#include <array>
#include <cstddef>
#include <memory>

namespace ludolab {

/// A short list of plain data on the stack. Its unused room is not initialised, which would cost
/// more than using it does.
template <class T, std::size_t kCapacity>
class InlineVector {
 public:
  InlineVector() {}  // NOLINT(modernize-use-equals-default): that would be deleted by the union

  /// The list must not be full. Without a branch, the item stays only if `keep` is true.
  void push_back(const T& item, bool keep = true) {
    std::construct_at(&items[size_], item);
    size_ += keep ? 1 : 0;
  }

  [[nodiscard]] bool full() const { return size_ == kCapacity; }
  [[nodiscard]] const T* begin() const { return items.data(); }
  [[nodiscard]] const T* end() const { return items.data() + size_; }

 private:
  union {
    std::array<T, kCapacity> items;
  };
  std::size_t size_ = 0;
};

}  // namespace ludolab
