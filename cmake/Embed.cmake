# ludolab_embed(LAYER HEADER FUNCTION file...)
#
# Defines FUNCTION, which HEADER declares, to return each file's bytes by its path in the tree. The
# program then needs no files beside it. The assembler includes them, since a compiler takes long to
# read megabytes of literals.
function(ludolab_embed layer header function)
  set(definitions "")
  set(entries "")
  foreach(path IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "ludolab_${path}" symbol)
    string(APPEND definitions "LUDOLAB_EMBED(${symbol}, \"${PROJECT_SOURCE_DIR}/${path}\")\n")
    string(APPEND entries "  if (path == \"${path}\") return {${symbol}, ${symbol}_size};\n")
  endforeach()
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in" "${output}" @ONLY)
  target_sources(ludolab_${layer} PRIVATE "${output}")
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE files)
  # Link-time optimisation does not see the symbols that assembly defines.
  set_source_files_properties("${output}" PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS -fno-lto
    OBJECT_DEPENDS "${files}")
endfunction()
