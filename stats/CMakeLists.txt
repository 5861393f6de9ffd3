ludolab_layer(stats
  ON core
  INCLUDES Eigen3::Eigen
  OPTIMIZE 2)
