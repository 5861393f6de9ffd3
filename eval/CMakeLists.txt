ludolab_layer(eval
  SOURCES
    cross_entropy.cpp
    entropy_lines.cpp
    logistic_fit.cpp
    othello_patterns.cpp
    table_code.cpp
    training_set.cpp
    weights.cpp
  ON core
  USES Eigen3::Eigen OpenMP::OpenMP_CXX tomlplusplus::tomlplusplus)
