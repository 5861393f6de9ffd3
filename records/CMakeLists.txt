ludolab_layer(records
  ON selfplay
  INCLUDES nlohmann_json::nlohmann_json
  OPTIMIZE 1)
