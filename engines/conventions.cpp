#include "ludolab/engines/conventions.hpp"

#include "ludolab/core/notation.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {

std::string Coordinates::write(std::string_view move) const {
  return to_protocol == nullptr || move == kPassText ? std::string(move) : to_protocol(move);
}

std::string Coordinates::read(std::string_view move) const {
  return from_protocol == nullptr || equal_ignoring_case(move, kPassText) ? std::string(move)
                                                                          : from_protocol(move);
}

}  // namespace ludolab::engines
