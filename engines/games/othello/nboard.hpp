#pragma once

#include "ludolab/engines/protocol.hpp"

namespace ludolab::engines {

std::unique_ptr<Driver> drive_nboard(const Connection& connection);
void serve_nboard(Server& server);

inline constexpr Protocol kNboard = {"nboard", "NBoard's protocol", "nboard:depth=6", drive_nboard,
                                     serve_nboard};

}  // namespace ludolab::engines
