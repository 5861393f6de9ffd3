ludolab_layer(util
  USES libzip::zip SQLite::SQLite3 tomlplusplus::tomlplusplus uchardet::libuchardet
    utf8proc::utf8proc
  OPTIMIZE 1)
