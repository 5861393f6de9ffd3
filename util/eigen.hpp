#pragma once

// Vector code would add in another order on each processor, and builds would disagree on fits.
#define EIGEN_DONT_VECTORIZE
#define EIGEN_DONT_PARALLELIZE

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <Eigen/SparseCholesky>
