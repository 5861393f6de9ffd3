# ludolab_embed(LAYER HEADER FUNCTION file...)
#
# Defines FUNCTION, which HEADER declares, to return each file's text by its path in the tree. The
# program then needs no files beside it.
function(ludolab_embed layer header function)
  set(entries "")
  foreach(path IN LISTS ARGN)
    file(READ "${PROJECT_SOURCE_DIR}/${path}" text)
    string(APPEND entries "  if (path == \"${path}\") return R\"embedded(${text})embedded\";\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${path}")
  endforeach()
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in" "${output}" @ONLY)
  target_sources(ludolab_${layer} PRIVATE "${output}")
  set_source_files_properties("${output}" PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
