#include "ludolab/core/games/composed/composed_definitions.hpp"

namespace ludolab::composed {

template class Composed<64>;

}  // namespace ludolab::composed
