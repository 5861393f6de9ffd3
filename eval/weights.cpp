#include "ludolab/eval/weights.hpp"

#include "ludolab/eval/nnue/network.hpp"

namespace ludolab {

bool Weights::plays_as(const Weights& other) const {
  return values == other.values &&
         (network && other.network ? network->parameters() == other.network->parameters()
                                   : network == other.network);
}

}  // namespace ludolab
