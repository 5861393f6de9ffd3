ludolab_layer(workflows
  ON catalog lab records
  USES OpenMP::OpenMP_CXX Threads::Threads
  OPTIMIZE 1)
