ludolab_layer(cli
  ON cluster workflows
  USES libedit::edit Threads::Threads tomlplusplus::tomlplusplus
  INCLUDES CLI11::CLI11 nlohmann_json::nlohmann_json
  OPTIMIZE 1 COLD
  EXCEPT main.cpp widest_kernels.cpp)
set_source_files_properties(process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(ludolab::ludolab ALIAS ludolab_cli)

add_executable(ludolab main.cpp widest_kernels.cpp)
target_link_libraries(ludolab PRIVATE ludolab::cli ludolab_options)
file(RELATIVE_PATH kernel_folder "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}")
target_compile_definitions(ludolab PRIVATE "LUDOLAB_KERNEL_FOLDER=\"${kernel_folder}/ludolab\""
  "LUDOLAB_BUILT_KERNELS=\"$<JOIN:${LUDOLAB_KERNELS},+>\"")
set_target_properties(ludolab PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
