ludolab_layer(selfplay
  ON eval search stats
  USES OpenMP::OpenMP_CXX Threads::Threads
  INCLUDES nlohmann_json::nlohmann_json
  OPTIMIZE 2)
