ludolab_layer(records
  ON catalog
  INCLUDES nlohmann_json::nlohmann_json
  OPTIMIZE 1)
