include(../cmake/Embed.cmake)
ludolab_embed(embedded.cpp
  docs/games/halma.md
  docs/games/othello.md
  docs/games/tab.md)

ludolab_layer(catalog
  SOURCES
    builtin.cpp
    halma.cpp
    othello.cpp
    players.cpp
    race_64.cpp
    race_128.cpp
    race_256.cpp
    registry.cpp
    tab.cpp
    "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp"
  ON core eval search selfplay)
