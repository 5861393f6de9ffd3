#include "ludolab/core/games/composed/composed_definitions.hpp"

namespace ludolab::composed {

template class Composed<128>;

}  // namespace ludolab::composed
