# The translation units for clang-tidy. It spends most of its time in the headers of other libraries,
# so all layers form one unit, and all tests another. Names that are private to a file must therefore
# differ within a namespace.

# Replaces the targets' entries in compile_commands.json by one.
function(ludolab_tidy_unit name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL)
  foreach(target ${ARGN})
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(FILTER sources EXCLUDE REGEX "/(version|embedded)\\.cpp$")
    list(TRANSFORM sources PREPEND "${folder}/" REGEX "^[^/]")
    get_target_property(libraries ${target} LINK_LIBRARIES)
    target_sources(${name} PRIVATE ${sources})
    target_link_libraries(${name} PRIVATE ${libraries})
    target_include_directories(${name} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_compile_definitions(${name} PRIVATE $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endforeach()
  ludolab_unity_build(${name})
endfunction()

get_property(layers GLOBAL PROPERTY LUDOLAB_LAYERS)
list(TRANSFORM layers PREPEND ludolab_)
ludolab_tidy_unit(tidy_layers ${layers} ludolab)
if(LUDOLAB_PYTHON)
  ludolab_tidy_unit(tidy_python python_core python_processor)
endif()
ludolab_tidy_unit(tidy_tests
  ludolab_reference ludolab_test_support ludolab_fuzz_targets ludolab_fuzz_entry ludolab_tests)
