# Objects for different processors disagree on inline functions, so they can't share a program.
# Each set of kernels is thus a whole build, which cli/widest_kernels.cpp starts in its own place.
# The Python package imports that build's module.
include(ExternalProject)

# Every processor with AVX-512 has a quick PDEP, but not every one with AVX2.
set(flags_avx2 "-march=x86-64-v3 -DLUDOLAB_ANY_MAKER")
set(flags_avx512 "-march=x86-64-v4")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC's generic tuning copies large states with `rep movsq`, which is slow to start.
  string(APPEND flags_avx2 " -mstringop-strategy=libcall")
endif()
set(previous ludolab)
string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
string(REPLACE ";" "|" prefix_path "${CMAKE_PREFIX_PATH}")
set(python_arguments "")
if(LUDOLAB_PYTHON)
  set(python_arguments "-DPython_EXECUTABLE=${Python_EXECUTABLE}" "-Dpybind11_DIR=${pybind11_DIR}")
endif()
foreach(kernels IN LISTS LUDOLAB_KERNELS)
  if(NOT flags_${kernels})
    message(FATAL_ERROR "LUDOLAB_KERNELS may list avx2 and avx512, not '${kernels}'")
  endif()
  set(folder "${PROJECT_BINARY_DIR}/kernels/${kernels}")
  ExternalProject_Add(ludolab_${kernels}
    DEPENDS ${previous}
    SOURCE_DIR "${PROJECT_SOURCE_DIR}"
    BINARY_DIR "${folder}"
    LIST_SEPARATOR |
    CMAKE_ARGS
      "-DCMAKE_BUILD_TYPE=${CMAKE_BUILD_TYPE}"
      "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}"
      "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS} ${flags_${kernels}}"
      "-DCMAKE_CXX_FLAGS_${config}=${CMAKE_CXX_FLAGS_${config}}"
      "-DCMAKE_PREFIX_PATH=${prefix_path}"
      "-DLUDOLAB_MPI=${LUDOLAB_MPI}"
      "-DLUDOLAB_WERROR=${LUDOLAB_WERROR}"
      "-DLUDOLAB_PYTHON=${LUDOLAB_PYTHON}"
      ${python_arguments}
      -DLUDOLAB_INSTALL=OFF
    BUILD_ALWAYS ON
    USES_TERMINAL_BUILD ON
    INSTALL_COMMAND "")
  set(previous ludolab_${kernels})
endforeach()
