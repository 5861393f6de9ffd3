ludolab_layer(core
  SOURCES
    delimited.cpp
    line.cpp
    notation.cpp
    options.cpp
    spec.cpp
    text.cpp
    text_file.cpp
    toml_file.cpp
    transcript.cpp
    entropy/notation.cpp
    othello/notation.cpp
    othello/perft.cpp
    othello/playouts.cpp
    race/chelma.cpp
    race/diagram.cpp
    race/halma.cpp
    race/notation.cpp
    race/rules.cpp
    race/salta.cpp
    race/star.cpp
    tab/notation.cpp
    xiangqi/geometry.cpp
    xiangqi/notation.cpp
    xiangqi/repetition.cpp
  USES tomlplusplus::tomlplusplus)

ludolab_compile_alone(othello/perft.cpp othello/playouts.cpp)
