ludolab_layer(util
  USES SQLite::SQLite3 tomlplusplus::tomlplusplus utf8proc::utf8proc
  OPTIMIZE 1)
