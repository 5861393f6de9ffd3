ludolab_layer(search
  SOURCES
    clock.cpp
    limits.cpp
    transposition_table.cpp
  ON core)
