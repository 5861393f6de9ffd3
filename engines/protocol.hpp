#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace ludolab::engines {

class Driver;
class Server;
struct Connection;

/// An engine protocol, with both of its sides.
struct Protocol {
  std::string_view name;
  std::string_view title;
  std::string_view default_limit;  ///< a spec with the limit for an agent that is given none
  /// Makes the side that controls another program.
  std::unique_ptr<Driver> (*drive)(const Connection&);
  /// Plays the engine's side until the input ends.
  void (*serve)(Server&);
};

/// A protocol that a program offers.
struct RegisteredProtocol : Protocol {
  std::vector<std::string> games;  ///< those that speak it; empty if it suits every game
};

}  // namespace ludolab::engines
