#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "ludolab/engines/conventions.hpp"

namespace ludolab::engines {

struct NamedConventions {
  std::string_view game;
  const Conventions* conventions;
};

/// Lists every protocol that one of these games speaks, and UGI.
std::vector<RegisteredProtocol> protocols_of(std::span<const NamedConventions> games);

std::unique_ptr<Driver> drive_uci(const Connection& connection);
std::unique_ptr<Driver> drive_ucci(const Connection& connection);
std::unique_ptr<Driver> drive_ugi(const Connection& connection);
std::unique_ptr<Driver> drive_xboard(const Connection& connection);
std::unique_ptr<Driver> drive_gtp(const Connection& connection);

void serve_uci(Server& server);
void serve_ucci(Server& server);
void serve_ugi(Server& server);
void serve_xboard(Server& server);
void serve_gtp(Server& server);

}  // namespace ludolab::engines
