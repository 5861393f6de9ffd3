include(../cmake/Embed.cmake)
file(GLOB weights CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  "${PROJECT_SOURCE_DIR}/weights/*.toml" "${PROJECT_SOURCE_DIR}/weights/variants/*.toml")
ludolab_embed(embedded.cpp
  ${weights}
  docs/games/carcassonne-finale.md
  docs/games/chelma.md
  docs/games/chinese-checkers.md
  docs/games/entropy.md
  docs/games/halma.md
  docs/games/high-voltage.md
  docs/games/othello.md
  docs/games/salta.md
  docs/games/tab.md
  docs/games/xiangqi.md
  lab/report/style.css
  lab/report/viewer.js
  tiles/high-voltage.txt)

ludolab_layer(catalog
  SOURCES
    builtin.cpp
    carcassonne.cpp
    entropy.cpp
    game_source.cpp
    loaded_game.cpp
    othello.cpp
    players.cpp
    race_64.cpp
    race_128.cpp
    race_256.cpp
    races.cpp
    registry.cpp
    solver.cpp
    stored_weights.cpp
    tab.cpp
    tunable_agent.cpp
    voltage.cpp
    xiangqi.cpp
    "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp"
  ON core eval search selfplay)

ludolab_compile_alone(
  carcassonne.cpp entropy.cpp othello.cpp race_64.cpp race_128.cpp race_256.cpp tab.cpp voltage.cpp
  xiangqi.cpp)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp" PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS -Wno-overlength-strings)
