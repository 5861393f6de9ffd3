# Compiles through ccache where it is installed, unless the user has chosen a launcher.
find_program(LUDOLAB_CCACHE ccache)
if(PROJECT_IS_TOP_LEVEL AND LUDOLAB_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${LUDOLAB_CCACHE}")
  if(LUDOLAB_NATIVE)
    # ccache takes -march=native literally, and would hand out another processor's objects.
    ludolab_processor_macros(processor_macros)
    string(MD5 processor "${processor_macros}")
    list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_NAMESPACE=${processor}")
  endif()
endif()
