ludolab_layer(eval
  SOURCES
    logistic_fit.cpp
    training_set.cpp
    weights.cpp
  ON core
  USES Eigen3::Eigen OpenMP::OpenMP_CXX tomlplusplus::tomlplusplus)
