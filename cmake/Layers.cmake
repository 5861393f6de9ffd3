# A unity build: most of a small file's compile time goes into parsing and instantiating library
# templates, which a whole target then does once. Names that are private to a file must therefore
# differ within a target.
function(ludolab_unity_build target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ${LUDOLAB_UNITY}
    UNITY_BUILD_BATCH_SIZE 0
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()

# ludolab_layer(NAME [ON layer...] [USES library...] [INCLUDES library...] [OPTIMIZE level]
#               [COLD] [HOT pattern...] [EXCEPT file...])
#
# Makes the sources in the current folder the library ludolab::NAME, whose headers are
# "ludolab/NAME/...". Each layer has an include root of its own that holds one link, to its folder.
# A layer thus sees only the layers that it stands ON, and an include in the wrong direction does
# not compile. It INCLUDES header-only libraries, which users of an installed ludolab do not need.
#
# OPTIMIZE lowers a release build's level in a layer where little time is spent. HOT files have the
# inner loops. Each is compiled alone, since the compiler inlines less in a large unit.
# A COLD layer only calls others, so a sanitizer build does not optimise it, and compiles it in a
# third of the time.
function(ludolab_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg COLD OPTIMIZE "ON;USES;INCLUDES;HOT;EXCEPT")
  set(root "${PROJECT_BINARY_DIR}/include/${name}")
  file(MAKE_DIRECTORY "${root}/ludolab")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/ludolab/${name}" SYMBOLIC)
  list(TRANSFORM arg_ON PREPEND ludolab::)
  list(PREPEND arg_INCLUDES ludolab_options)
  list(TRANSFORM arg_INCLUDES REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
  list(REMOVE_ITEM sources ${arg_EXCEPT} "")

  add_library(ludolab_${name} STATIC ${sources})
  set_target_properties(ludolab_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY LUDOLAB_LAYERS ${name})
  add_library(ludolab::${name} ALIAS ludolab_${name})
  target_include_directories(ludolab_${name} PUBLIC "$<BUILD_INTERFACE:${root}>")
  target_link_libraries(ludolab_${name}
    PUBLIC ludolab_abi ${arg_ON}
    PRIVATE fmt::fmt ${arg_USES} ${arg_INCLUDES})
  ludolab_unity_build(ludolab_${name})

  set(hot "")
  if(arg_HOT)
    file(GLOB hot RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${arg_HOT})
    set_source_files_properties(${hot} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
  if(DEFINED arg_OPTIMIZE AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-O3")
    target_compile_options(ludolab_${name} PRIVATE $<$<CONFIG:Release>:-O${arg_OPTIMIZE}>)
    # Unaligned, a short loop's speed varies by a tenth with where the linker happens to put it.
    set_source_files_properties(${hot} PROPERTIES
      COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3;-falign-functions=64;-falign-loops=32>")
  endif()
  if(arg_COLD AND LUDOLAB_SANITIZE)
    target_compile_options(ludolab_${name} PRIVATE -O0)
  endif()
endfunction()
