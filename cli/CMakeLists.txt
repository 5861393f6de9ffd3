add_custom_target(ludolab_version
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}" "-DRELEASE=${PROJECT_VERSION}"
    "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/version.cpp" -P "${PROJECT_SOURCE_DIR}/cmake/Version.cmake"
  BYPRODUCTS version.cpp
  COMMENT "Checking the version"
  VERBATIM)

ludolab_layer(cli
  SOURCES
    arguments.cpp
    changes.cpp
    cli.cpp
    completion.cpp
    conduct.cpp
    cores.cpp
    dispatch.cpp
    fit_args.cpp
    fit_runs.cpp
    fit_tuning.cpp
    interrupt.cpp
    job.cpp
    json.cpp
    machine.cpp
    manual.cpp
    match.cpp
    option_help.cpp
    output_file.cpp
    progress.cpp
    recipe.cpp
    results.cpp
    resume_job.cpp
    saved_game.cpp
    sitting.cpp
    sprt_args.cpp
    spsa_tuning.cpp
    study_output.cpp
    table.cpp
    training.cpp
    weights_trial.cpp
    commands/agents.cpp
    commands/analyse.cpp
    commands/bench.cpp
    commands/book.cpp
    commands/engine.cpp
    commands/eval.cpp
    commands/experiment.cpp
    commands/export.cpp
    commands/games.cpp
    commands/import.cpp
    commands/mechanisms.cpp
    commands/perft.cpp
    commands/play.cpp
    commands/report.cpp
    commands/resume.cpp
    commands/rules.cpp
    commands/runs.cpp
    commands/selfplay.cpp
    commands/show.cpp
    commands/solve.cpp
    commands/stats_ratings.cpp
    commands/stats_sprt.cpp
    commands/study.cpp
    commands/tournament.cpp
    commands/train.cpp
    commands/tune.cpp
    "${CMAKE_CURRENT_BINARY_DIR}/version.cpp"
  ON cluster lab records
  USES Threads::Threads tomlplusplus::tomlplusplus
  INCLUDES CLI11::CLI11 nlohmann_json::nlohmann_json)
add_library(ludolab::ludolab ALIAS ludolab_cli)

# No time is spent here at run time, and optimising it fully would double the build.
target_compile_options(ludolab_cli PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/version.cpp"
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(ludolab main.cpp widest_kernels.cpp)
target_link_libraries(ludolab PRIVATE ludolab::cli ludolab_warnings)
file(RELATIVE_PATH kernel_folder "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}")
target_compile_definitions(ludolab PRIVATE "LUDOLAB_KERNEL_FOLDER=\"${kernel_folder}/ludolab\""
  "LUDOLAB_BUILT_KERNELS=\"$<JOIN:${LUDOLAB_KERNELS},+>\"")
set_target_properties(ludolab PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
