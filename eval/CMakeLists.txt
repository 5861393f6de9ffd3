ludolab_layer(eval
  ON core
  USES OpenMP::OpenMP_CXX tomlplusplus::tomlplusplus
  INCLUDES Eigen3::Eigen
  HOT games/*/packed_weights.cpp nnue/accumulators.cpp nnue/train/hidden_block.cpp
    nnue/train/term.cpp)

# Setting errno would keep the optimiser's square roots from being vectorised.
set_property(SOURCE nnue/train/term.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-math-errno)
