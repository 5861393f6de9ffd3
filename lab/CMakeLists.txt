ludolab_layer(lab
  SOURCES
    mechanisms/inventions.cpp
    mechanisms/mechanisms.cpp
    report/board_painter.cpp
    report/cell_maps.cpp
    report/charts.cpp
    report/digest.cpp
    report/heat_cards.cpp
    report/markup.cpp
    report/page.cpp
    report/report.cpp
    report/run_cards.cpp
    report/study_cards.cpp
    report/training_cards.cpp
    report/viewer.cpp
    study/estimate.cpp
    study/findings.cpp
    study/lead.cpp
    study/profile.cpp
    study/sheets.cpp
  ON catalog
  INCLUDES Eigen3::Eigen nlohmann_json::nlohmann_json)

# Its time goes into the layers below.
target_compile_options(ludolab_lab PRIVATE $<$<CONFIG:Release>:-O1>)
