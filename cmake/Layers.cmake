# Most of the time for a small file goes into library headers, which a batch of files reads once.
# Names that are private to a file must therefore differ within a target.
function(ludolab_compile_in_batches target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ${LUDOLAB_UNITY}
    UNITY_BUILD_BATCH_SIZE 12
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  if(LUDOLAB_ONE_BATCH)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  endif()
endfunction()

# For files with hot loops: in a batch, the compiler would inline less of them.
function(ludolab_compile_alone)
  if(NOT LUDOLAB_ONE_BATCH)
    set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endfunction()

# ludolab_layer(NAME [SOURCES file...] [ON layer...] [USES library...] [INCLUDES library...])
#
# Makes the current folder the library ludolab::NAME, whose headers are "ludolab/NAME/...".
# Each layer has an include root of its own that holds one link, to its folder. A layer thus sees
# only the layers that it stands ON, and an include in the wrong direction does not compile.
# It INCLUDES libraries that are only headers, which users of an installed ludolab can do without.
function(ludolab_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;ON;USES;INCLUDES")
  set(root "${PROJECT_BINARY_DIR}/include/${name}")
  file(MAKE_DIRECTORY "${root}/ludolab")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/ludolab/${name}" SYMBOLIC)
  list(TRANSFORM arg_ON PREPEND ludolab::)
  list(PREPEND arg_INCLUDES ludolab_warnings)
  list(TRANSFORM arg_INCLUDES REPLACE ".+" "$<BUILD_INTERFACE:\\0>")

  add_library(ludolab_${name} STATIC ${arg_SOURCES})
  set_target_properties(ludolab_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY LUDOLAB_LAYERS ludolab_${name})
  add_library(ludolab::${name} ALIAS ludolab_${name})
  target_include_directories(ludolab_${name} PUBLIC "$<BUILD_INTERFACE:${root}>")
  target_link_libraries(ludolab_${name}
    PUBLIC ludolab_abi ${arg_ON}
    PRIVATE fmt::fmt ${arg_USES} ${arg_INCLUDES})
  ludolab_compile_in_batches(ludolab_${name})
endfunction()
