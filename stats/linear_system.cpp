#include "ludolab/stats/linear_system.hpp"

#include "ludolab/util/eigen.hpp"

namespace ludolab {

void solve_symmetric(const SquareMatrix& matrix, std::span<double> right_sides) {
  const auto size = static_cast<Eigen::Index>(matrix.size());
  const Eigen::LDLT<Eigen::MatrixXd> factors(
      Eigen::Map<const Eigen::MatrixXd>(matrix.entries().data(), size, size));
  // Solving for all columns at once would instantiate Eigen's slow-to-compile block kernels.
  for (std::size_t first = 0; first < right_sides.size(); first += matrix.size()) {
    Eigen::Map<Eigen::VectorXd> column(&right_sides[first], size);
    column = factors.solve(column);
  }
}

}  // namespace ludolab
