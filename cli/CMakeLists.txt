add_custom_target(ludolab_version
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}" "-DRELEASE=${PROJECT_VERSION}"
    "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/version.cpp" -P "${PROJECT_SOURCE_DIR}/cmake/Version.cmake"
  BYPRODUCTS version.cpp
  COMMENT "Checking the version"
  VERBATIM)

ludolab_layer(cli
  ON cluster workflows
  USES Threads::Threads tomlplusplus::tomlplusplus
  INCLUDES CLI11::CLI11 nlohmann_json::nlohmann_json
  OPTIMIZE 1
  EXCEPT main.cpp widest_kernels.cpp)
add_library(ludolab::ludolab ALIAS ludolab_cli)
target_sources(ludolab_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/version.cpp"
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(ludolab main.cpp widest_kernels.cpp)
target_link_libraries(ludolab PRIVATE ludolab::cli ludolab_warnings)
file(RELATIVE_PATH kernel_folder "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}")
target_compile_definitions(ludolab PRIVATE "LUDOLAB_KERNEL_FOLDER=\"${kernel_folder}/ludolab\""
  "LUDOLAB_BUILT_KERNELS=\"$<JOIN:${LUDOLAB_KERNELS},+>\"")
set_target_properties(ludolab PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
