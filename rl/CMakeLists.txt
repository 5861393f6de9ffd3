ludolab_layer(rl
  ON selfplay
  USES OpenMP::OpenMP_CXX
  OPTIMIZE 2
  HOT encoding.cpp vector_env.cpp games/othello.cpp)
