# Sets `result` to the macros that the compiler defines for this machine's processor.
function(ludolab_processor_macros result)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -march=native -dM -E -x c++ /dev/null
    OUTPUT_VARIABLE macros)
  set(${result} "${macros}" PARENT_SCOPE)
endfunction()

# Sets `result` to the widest vector kernels that this machine's processor has, or to nothing.
function(ludolab_host_kernels result)
  ludolab_processor_macros(macros)
  if(macros MATCHES __AVX512VL__)
    set(${result} avx512 PARENT_SCOPE)
  elseif(macros MATCHES __AVX2__)
    set(${result} avx2 PARENT_SCOPE)
  else()
    set(${result} "" PARENT_SCOPE)
  endif()
endfunction()
