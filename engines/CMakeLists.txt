ludolab_layer(engines
  ON selfplay
  USES Threads::Threads
  OPTIMIZE 1)
