include(../cmake/Embed.cmake)
ludolab_embed(embedded.cpp
  docs/games/chelma.md
  docs/games/chinese-checkers.md
  docs/games/entropy.md
  docs/games/halma.md
  docs/games/othello.md
  docs/games/salta.md
  docs/games/tab.md
  docs/games/xiangqi.md)

ludolab_layer(catalog
  SOURCES
    builtin.cpp
    entropy.cpp
    othello.cpp
    players.cpp
    race_64.cpp
    race_128.cpp
    race_256.cpp
    races.cpp
    registry.cpp
    solver.cpp
    tab.cpp
    xiangqi.cpp
    "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp"
  ON core eval search selfplay)

ludolab_compile_alone(
  entropy.cpp othello.cpp race_64.cpp race_128.cpp race_256.cpp tab.cpp xiangqi.cpp)
