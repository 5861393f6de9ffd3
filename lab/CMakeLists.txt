ludolab_layer(lab
  ON catalog
  OPTIMIZE 1)
ludolab_embed(lab ludolab/lab/report/assets.hpp report_asset
  lab/report/style.css lab/report/viewer.js)
