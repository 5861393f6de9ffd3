#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace ludolab {

/// A dense square matrix, stored by columns. Its entries start at zero.
class SquareMatrix {
 public:
  explicit SquareMatrix(std::size_t size) : size_(size), entries_(size * size) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  double& operator()(std::size_t row, std::size_t column) { return entries_[column * size_ + row]; }
  double operator()(std::size_t row, std::size_t column) const {
    return entries_[column * size_ + row];
  }
  [[nodiscard]] std::span<double> entries() { return entries_; }
  [[nodiscard]] std::span<const double> entries() const { return entries_; }

 private:
  std::size_t size_;
  std::vector<double> entries_;
};

/// Solves `matrix` * x = b by the LDLT (Cholesky) decomposition. The matrix must be symmetric and
/// positive semidefinite. `right_sides` holds one or more vectors b, and each is replaced by its x.
void solve_symmetric(const SquareMatrix& matrix, std::span<double> right_sides);

}  // namespace ludolab
