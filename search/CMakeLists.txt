ludolab_layer(search
  SOURCES
    clock.cpp
    limits.cpp
    parallel_perft.cpp
    team.cpp
    transposition_table.cpp
    solve/forced_goal.cpp
    solve/goal_solver.cpp
    solve/othello_solver.cpp
    solve/problem_set.cpp
    solve/solution.cpp
  ON core
  USES Threads::Threads)

# In a larger unit, the compiler would inline less of the endgame.
set_source_files_properties(solve/othello_solver.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
