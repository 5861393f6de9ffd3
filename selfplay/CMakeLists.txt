ludolab_layer(selfplay
  SOURCES
    batch.cpp
    log_reader.cpp
    log_schema.cpp
    log_writer.cpp
    openings.cpp
    ratings.cpp
    referee.cpp
    schedule.cpp
    sqlite.cpp
    standings.cpp
    training_data.cpp
  ON core eval search
  USES Eigen3::Eigen nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX SQLite::SQLite3
    Threads::Threads)
