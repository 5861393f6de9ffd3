ludolab_layer(core
  ON util
  USES tomlplusplus::tomlplusplus
  OPTIMIZE 1
  HOT games/composed/width_*.cpp games/othello/perft.cpp games/othello/playouts.cpp
    games/othello/replies.cpp games/xiangqi/repetition.cpp)
