ludolab_layer(eval
  ON core
  USES OpenMP::OpenMP_CXX tomlplusplus::tomlplusplus
  INCLUDES Eigen3::Eigen)
