# ludolab_embed(OUTPUT file...)
#
# Writes a source file that defines embedded_file(), so that the program needs no file beside it.
function(ludolab_embed output)
  set(entries "")
  foreach(path IN LISTS ARGN)
    file(READ "${PROJECT_SOURCE_DIR}/${path}" text)
    string(APPEND entries "      {\"${path}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${path}")
  endforeach()
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in" "${output}" @ONLY)
endfunction()
