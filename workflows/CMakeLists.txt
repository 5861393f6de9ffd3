add_custom_target(ludolab_version
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}" "-DRELEASE=${PROJECT_VERSION}"
    "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/version.cpp" -P "${PROJECT_SOURCE_DIR}/cmake/Version.cmake"
  BYPRODUCTS version.cpp
  COMMENT "Checking the version"
  VERBATIM)

ludolab_layer(workflows
  ON catalog lab records
  USES OpenMP::OpenMP_CXX Threads::Threads
  INCLUDES nlohmann_json::nlohmann_json
  OPTIMIZE 1 COLD)
target_sources(ludolab_workflows PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/version.cpp"
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
