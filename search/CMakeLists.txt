ludolab_layer(search
  ON core
  USES Threads::Threads
  HOT games/othello/solver.cpp)
