# What all code that includes our headers must share. Objects built for different processors
# disagree on inline functions, and fused multiply-adds would make builds play different games.
add_library(ludolab_abi INTERFACE)
target_compile_features(ludolab_abi INTERFACE cxx_std_20)
target_compile_options(ludolab_abi INTERFACE -ffp-contract=off -Wno-psabi)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # On ARM a plain char is unsigned, which would change how text compares and hashes.
  target_compile_options(ludolab_abi INTERFACE -fsigned-char)
endif()
if(LUDOLAB_NATIVE)
  target_compile_options(ludolab_abi INTERFACE -march=native)
endif()
if(LUDOLAB_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  target_compile_options(ludolab_abi INTERFACE ${sanitizers} -fno-omit-frame-pointer)
  if(NOT LUDOLAB_FUZZ)
    # As with GCC, whose default this is. Stack frames on the heap would slow every search.
    target_compile_options(ludolab_abi INTERFACE
      $<$<CXX_COMPILER_ID:Clang>:-fsanitize-address-use-after-return=never>)
  endif()
  target_compile_definitions(ludolab_abi INTERFACE _GLIBCXX_ASSERTIONS)
  target_link_options(ludolab_abi INTERFACE ${sanitizers})
endif()

if(LUDOLAB_FUZZ)
  target_compile_options(ludolab_abi INTERFACE -fsanitize=fuzzer-no-link)
endif()

# Options for our own sources, which users of the library don't inherit.
add_library(ludolab_options INTERFACE)
target_compile_options(ludolab_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wold-style-cast -Wimplicit-fallthrough
  # Designated initialisers leave fields at their defaults on purpose.
  -Wno-missing-field-initializers
  # GCC 12 reports overlapping copies inside std::string's operator+ that cannot happen.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
  # With fewer garbage collections GCC compiles a tenth faster, in a quarter more memory.
  $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=786432>
  $<$<BOOL:${LUDOLAB_WERROR}>:-Werror>)
