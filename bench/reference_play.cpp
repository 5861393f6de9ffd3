// Times random playouts with the tests' reference rules, for compare.py. Its arguments are GAME
// SECONDS.

#include <chrono>
#include <iostream>
#include <string>
#include <vector>

#include "ludolab/catalog/registry.hpp"

#include "reference/reference.hpp"

namespace {

using ludolab::reference::Move;

const Move& draw(const std::vector<Move>& moves, ludolab::Random& random) {
  if (moves.front().weight == 1) {
    return moves[random.below(moves.size())];
  }
  int total = 0;
  for (const Move& move : moves) {
    total += move.weight;
  }
  auto move = moves.begin();
  for (auto sample = static_cast<int>(random.below(total)); sample >= move->weight; ++move) {
    sample -= move->weight;
  }
  return *move;
}

double moves_per_second(const std::string& spec, ludolab::Seconds patience) {
  ludolab::Random random(0);
  std::vector<Move> moves;
  double plies = 0;
  ludolab::Seconds spent{};
  while (spent < patience) {
    const auto game = ludolab::reference::start(spec);
    if (!game) {
      throw std::invalid_argument(spec + " has no reference");
    }
    const auto began = std::chrono::steady_clock::now();
    for (; !game->winners(); ++plies) {
      moves.clear();
      game->list_moves(moves);
      game->play(draw(moves, random));
    }
    spent += std::chrono::steady_clock::now() - began;
  }
  return plies / spent.count();
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> args(argv, argv + argc);
    const std::string spec = ludolab::builtin_registry().load_game(args.at(1)).full_spec;
    std::cout << moves_per_second(spec, ludolab::Seconds(std::stod(args.at(2)))) << '\n';
  } catch (const std::exception& error) {
    std::cerr << "usage: reference_play GAME SECONDS (" << error.what() << ")\n";
    return 2;
  }
}
