ludolab_layer(search
  SOURCES
    clock.cpp
    limits.cpp
    pace.cpp
    parallel_perft.cpp
    selectivity.cpp
    team.cpp
    transposition_table.cpp
    unused_options.cpp
    solve/forced_goal.cpp
    solve/goal_solver.cpp
    solve/othello_solver.cpp
    solve/problem_set.cpp
    solve/solution.cpp
  ON core
  USES Threads::Threads)

ludolab_compile_alone(solve/othello_solver.cpp)
