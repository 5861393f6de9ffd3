ludolab_layer(catalog
  ON engines records rl
  OPTIMIZE 1
  HOT games/carcassonne.cpp games/composed_*.cpp games/entropy.cpp games/othello.cpp
    games/race_*.cpp games/tab.cpp games/voltage.cpp games/xiangqi.cpp)

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  "${PROJECT_SOURCE_DIR}/docs/games/*.md" "${PROJECT_SOURCE_DIR}/weights/*.toml"
  "${PROJECT_SOURCE_DIR}/weights/*.safetensors" "${PROJECT_SOURCE_DIR}/rules/*.toml")
ludolab_embed(catalog ludolab/catalog/embedded.hpp embedded_file ${embedded} tiles/high-voltage.txt)
