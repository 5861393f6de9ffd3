ludolab_layer(core
  SOURCES
    delimited.cpp
    line.cpp
    notation.cpp
    options.cpp
    spec.cpp
    text.cpp
    text_file.cpp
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
    xiangqi/repetition.cpp)

# In a larger unit, the compiler would inline less of these.
set_source_files_properties(othello/perft.cpp othello/playouts.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
