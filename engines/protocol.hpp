#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace ludolab::engines {

class Driver;
class Host;
struct Connection;

/// A way of talking with engines, from either end.
struct Protocol {
  std::string_view name;
  std::string_view title;
  std::string_view game;           ///< the one that it suits, or empty for all
  std::string_view default_limit;  ///< a spec with the limit for an agent that is given none
  std::unique_ptr<Driver> (*drive)(const Connection&);
  void (*serve)(Host&);

  /// Throws an InputError, which names the protocols that do, unless it suits the game.
  void check_suits(std::string_view game_spec) const;
};

std::span<const Protocol> protocols();
/// Null if there is none of that name.
const Protocol* find_protocol(std::string_view name);

std::unique_ptr<Driver> drive_uci(const Connection& connection);
std::unique_ptr<Driver> drive_ucci(const Connection& connection);
std::unique_ptr<Driver> drive_ugi(const Connection& connection);
std::unique_ptr<Driver> drive_xboard(const Connection& connection);
std::unique_ptr<Driver> drive_gtp(const Connection& connection);
std::unique_ptr<Driver> drive_nboard(const Connection& connection);

void serve_uci(Host& host);
void serve_ucci(Host& host);
void serve_ugi(Host& host);
void serve_xboard(Host& host);
void serve_gtp(Host& host);
void serve_nboard(Host& host);

}  // namespace ludolab::engines
