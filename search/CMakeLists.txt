ludolab_layer(search
  ON core
  USES Threads::Threads
  OPTIMIZE 2
  HOT games/othello/solver.cpp move_picker.cpp)
