# The package is assembled in this folder of the build, from which Python can import it.
set(package "${CMAKE_CURRENT_BINARY_DIR}/ludolab")
file(MAKE_DIRECTORY "${package}")
file(GLOB python_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/ludolab"
  ludolab/*.py ludolab/*.pyi ludolab/py.typed)
foreach(file IN LISTS python_files)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/ludolab/${file}" "${package}/${file}" SYMBOLIC)
endforeach()

function(ludolab_python_module name)
  Python_add_library(python${name} MODULE WITH_SOABI ${ARGN})
  target_link_libraries(python${name} PRIVATE pybind11::headers ludolab_options)
  # The bindings only call the libraries, and would take long to optimise fully.
  target_compile_options(python${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  set_target_properties(python${name} PROPERTIES
    OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY "${package}")
endfunction()

file(GLOB bindings CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" bindings/*.cpp)
list(REMOVE_ITEM bindings bindings/processor.cpp)
ludolab_python_module(_core ${bindings})
target_link_libraries(python_core PRIVATE ludolab::cli fmt::fmt OpenMP::OpenMP_CXX)
ludolab_unity_build(python_core)

ludolab_python_module(_processor bindings/processor.cpp)
target_link_libraries(python_processor PRIVATE ludolab_abi)
target_include_directories(python_processor PRIVATE "${PROJECT_BINARY_DIR}/include/cli")
target_compile_definitions(python_processor PRIVATE
  "LUDOLAB_BUILT_KERNELS=\"$<JOIN:${LUDOLAB_KERNELS},+>\"")
