ludolab_layer(engines
  ON records
  USES Threads::Threads
  OPTIMIZE 1 COLD)
