if(ludolab_has_mpi)
  ludolab_layer(cluster
    SOURCES cluster.cpp foreman.cpp messages.cpp network.cpp worker.cpp
    ON catalog
    USES MPI::MPI_CXX Threads::Threads
    INCLUDES cereal::cereal)
  target_compile_definitions(ludolab_cluster PRIVATE LUDOLAB_HAS_MPI)
else()
  ludolab_layer(cluster SOURCES cluster.cpp ON catalog)
endif()
