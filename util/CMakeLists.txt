ludolab_layer(util
  USES libzip::zip SQLite::SQLite3 tomlplusplus::tomlplusplus uchardet::libuchardet
    utf8proc::utf8proc
  INCLUDES Eigen3::Eigen nlohmann_json::nlohmann_json
  OPTIMIZE 1)
