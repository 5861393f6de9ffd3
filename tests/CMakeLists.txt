add_library(ludolab_reference
  reference/carcassonne.cpp
  reference/chelma.cpp
  reference/composed/effects.cpp
  reference/composed/game.cpp
  reference/composed/geometry.cpp
  reference/composed/motions.cpp
  reference/composed/moves.cpp
  reference/composed/view.cpp
  reference/halma.cpp
  reference/othello.cpp
  reference/race.cpp
  reference/reference.cpp
  reference/salta.cpp
  reference/tab.cpp
  reference/voltage.cpp)
target_include_directories(ludolab_reference PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(ludolab_reference PUBLIC ludolab::core ludolab_options)
ludolab_unity_build(ludolab_reference)

add_library(ludolab_test_support
  support/command_line.cpp
  support/designs.cpp
  support/erased_kernels.cpp
  support/files.cpp
  support/games.cpp
  support/networks.cpp
  support/program.cpp
  support/random_rules.cpp)
target_include_directories(ludolab_test_support PUBLIC
  "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/docs")
target_compile_definitions(ludolab_test_support PUBLIC
  "LUDOLAB_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\""
  "LUDOLAB_PROGRAM=\"$<TARGET_FILE:ludolab>\"")
target_link_libraries(ludolab_test_support PUBLIC
  ludolab::cli ludolab_reference ludolab_options fmt::fmt nlohmann_json::nlohmann_json)

target_compile_options(ludolab_test_support PRIVATE -O0)
ludolab_unity_build(ludolab_test_support)

set(LUDOLAB_TEST_FILES *_test.cpp CACHE STRING "Patterns of the test files to build, under tests/")
file(GLOB_RECURSE tests CONFIGURE_DEPENDS ${LUDOLAB_TEST_FILES})
# The linker keeps the first copy of an inline function. The libraries' objects therefore come
# before the tests', whose copies are not optimised.
foreach(layer catalog search eval core selfplay stats records util)
  list(APPEND optimised $<TARGET_OBJECTS:ludolab_${layer}>)
endforeach()
add_executable(ludolab_tests ${optimised} ${tests} support/allocations.cpp)
target_link_libraries(ludolab_tests PRIVATE
  ludolab_fuzz_targets ludolab_test_support GTest::gmock_main rapidcheck)
target_compile_definitions(ludolab_tests PRIVATE "LUDOLAB_HAS_MPI=$<BOOL:${ludolab_has_mpi}>")
# The tests spend their time in the libraries, so optimising them would only slow the build.
target_compile_options(ludolab_tests PRIVATE -O0)
ludolab_unity_build(ludolab_tests)
# One unit would keep the other cores idle.
set_target_properties(ludolab_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 32)
set_source_files_properties(support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(ludolab_tests ludolab)

include(GoogleTest)
gtest_discover_tests(ludolab_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 120)

if(LUDOLAB_PYTHON)
  file(GLOB python_tests CONFIGURE_DEPENDS python/test_*.py)
  foreach(file IN LISTS python_tests)
    get_filename_component(name "${file}" NAME_WE)
    add_test(NAME python/${name}
      COMMAND Python::Interpreter -B -m pytest -q -ra -p no:cacheprovider "${file}")
    # pytest's status is 5 if a file needs a package that is not installed.
    set_tests_properties(python/${name} PROPERTIES
      ENVIRONMENT_MODIFICATION "PYTHONPATH=path_list_prepend:${PROJECT_BINARY_DIR}/python"
      SKIP_RETURN_CODE 5)
  endforeach()
endif()
