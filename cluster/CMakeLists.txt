if(ludolab_has_mpi)
  ludolab_layer(cluster
    ON catalog
    USES MPI::MPI_CXX Threads::Threads
    INCLUDES cereal::cereal
    OPTIMIZE 1)
  target_compile_definitions(ludolab_cluster PRIVATE LUDOLAB_HAS_MPI)
else()
  ludolab_layer(cluster ON catalog EXCEPT coordinator.cpp messages.cpp network.cpp worker.cpp)
endif()
