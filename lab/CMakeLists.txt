ludolab_layer(lab
  ON catalog
  OPTIMIZE 1 COLD)
ludolab_embed(lab ludolab/lab/report/assets.hpp report_asset
  lab/report/style.css lab/report/viewer.js)
