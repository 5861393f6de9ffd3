add_library(ludolab_reference
  reference/chelma.cpp
  reference/halma.cpp
  reference/othello.cpp
  reference/race.cpp
  reference/reference.cpp
  reference/salta.cpp
  reference/tab.cpp)
target_include_directories(ludolab_reference PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(ludolab_reference PUBLIC ludolab::core ludolab_warnings)
ludolab_compile_in_batches(ludolab_reference)

add_library(ludolab_test_support
  support/command_line.cpp
  support/designs.cpp
  support/files.cpp
  support/games.cpp
  support/program.cpp)
target_include_directories(ludolab_test_support PUBLIC
  "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/docs")
target_compile_definitions(ludolab_test_support PUBLIC
  "LUDOLAB_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\""
  "LUDOLAB_PROGRAM=\"$<TARGET_FILE:ludolab>\"")
target_link_libraries(ludolab_test_support PUBLIC
  ludolab::cli ludolab_reference ludolab_warnings fmt::fmt nlohmann_json::nlohmann_json)

target_compile_options(ludolab_test_support PRIVATE -O1)
ludolab_compile_in_batches(ludolab_test_support)

add_executable(ludolab_tests
  catalog/new_game_test.cpp
  catalog/new_search_test.cpp
  catalog/players_test.cpp
  cli/commands_test.cpp
  cli/learning_test.cpp
  cli/output_files_test.cpp
  cli/play_test.cpp
  cli/problems_test.cpp
  cli/process_test.cpp
  cli/resources_test.cpp
  cli/resume_test.cpp
  cli/runs_test.cpp
  cli/scores_test.cpp
  cli/shell_test.cpp
  cli/stats_test.cpp
  cli/tournament_test.cpp
  cli/wrong_input_test.cpp
  cluster/mpi_test.cpp
  core/bitboard_test.cpp
  core/carcassonne_test.cpp
  core/conformance_test.cpp
  core/entropy_test.cpp
  core/every_game_test.cpp
  core/halma_test.cpp
  core/options_test.cpp
  core/othello_test.cpp
  core/races_test.cpp
  core/random_play_test.cpp
  core/reference_test.cpp
  core/rule_files_test.cpp
  core/tab_test.cpp
  core/voltage_test.cpp
  core/xiangqi_test.cpp
  engines/faults_test.cpp
  engines/peers_test.cpp
  engines/serving_test.cpp
  eval/fit_test.cpp
  eval/tables_test.cpp
  eval/weights_test.cpp
  fuzz/seeds_test.cpp
  lab/mechanisms_test.cpp
  lab/report_test.cpp
  lab/study_test.cpp
  records/import_test.cpp
  records/round_trip_test.cpp
  search/clock_test.cpp
  search/every_search_test.cpp
  search/many_seats_test.cpp
  search/mcts_test.cpp
  search/minimax_test.cpp
  search/secrets_test.cpp
  search/selective_test.cpp
  search/solve_test.cpp
  search/threads_test.cpp
  selfplay/batch_test.cpp
  selfplay/book_test.cpp
  selfplay/labels_test.cpp
  selfplay/log_test.cpp
  selfplay/ratings_test.cpp
  selfplay/repeats_test.cpp
  selfplay/schedule_test.cpp
  selfplay/sprt_test.cpp
  selfplay/spsa_test.cpp
  support/allocations.cpp)
target_link_libraries(ludolab_tests PRIVATE
  ludolab_fuzz_targets ludolab_test_support GTest::gmock_main rapidcheck)
target_compile_definitions(ludolab_tests PRIVATE "LUDOLAB_HAS_MPI=$<BOOL:${ludolab_has_mpi}>")
# The tests spend their time in the libraries, so optimising them would only slow the build.
target_compile_options(ludolab_tests PRIVATE -O0)
ludolab_compile_in_batches(ludolab_tests)
set_source_files_properties(support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(ludolab_tests ludolab)

include(GoogleTest)
gtest_discover_tests(ludolab_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 120)
