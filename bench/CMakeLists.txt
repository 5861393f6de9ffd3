add_executable(ludolab_bench game_suites.cpp kernel_suites.cpp)
target_link_libraries(ludolab_bench PRIVATE
  ludolab::catalog ludolab_options benchmark::benchmark_main)

ludolab_unity_build(ludolab_bench)

add_executable(reference_play reference_play.cpp)
target_link_libraries(reference_play PRIVATE ludolab::catalog ludolab_reference)

# One brief pass, so that the suites cannot rot. It asserts nothing about speed.
add_test(NAME Benchmarks.Run COMMAND ludolab_bench --benchmark_min_time=0.001)
