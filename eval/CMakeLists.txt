ludolab_layer(eval
  SOURCES
    calibration.cpp
    cross_entropy.cpp
    entropy_lines.cpp
    logistic_fit.cpp
    othello_patterns.cpp
    table_code.cpp
    training_set.cpp
    weights.cpp
  ON core
  USES OpenMP::OpenMP_CXX tomlplusplus::tomlplusplus
  INCLUDES Eigen3::Eigen)
