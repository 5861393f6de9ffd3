ludolab_layer(lab
  ON catalog
  INCLUDES Eigen3::Eigen nlohmann_json::nlohmann_json
  OPTIMIZE 1)
ludolab_embed(lab ludolab/lab/report/assets.hpp report_asset
  lab/report/style.css lab/report/viewer.js)
