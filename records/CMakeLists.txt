ludolab_layer(records
  SOURCES
    csv.cpp
    encoding.cpp
    formats.cpp
    game_tree.cpp
    importer.cpp
    jsonl.cpp
    pgn_reader.cpp
    pgn_writer.cpp
    record.cpp
    results.cpp
    transcripts.cpp
    wthor.cpp
  ON catalog
  INCLUDES nlohmann_json::nlohmann_json)

target_compile_options(ludolab_records PRIVATE $<$<CONFIG:Release>:-O2>)
