ludolab_layer(rl
  ON selfplay
  USES OpenMP::OpenMP_CXX
  OPTIMIZE 2)
