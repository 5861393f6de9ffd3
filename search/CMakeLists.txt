ludolab_layer(search
  SOURCES
    limits.cpp
    transposition_table.cpp
  ON core)
