// Logs self-play, fits weights to it, and plays them against the untuned weights.
// It plays few games, to be quick. A clear gain takes as many as docs/tutorial.md plays.
#include <cmath>
#include <exception>
#include <iostream>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/workflows/fit/fit.hpp"
#include "ludolab/workflows/match/match.hpp"

namespace {

void print_message(const ludolab::ProgressEvent& event) {
  if (event.kind == ludolab::ProgressEvent::Kind::kMessage) {
    std::cerr << event.text << '\n';
  }
}

void fit_and_test() {
  const ludolab::Registry registry = ludolab::builtin_registry();
  const ludolab::Runtime runtime{.registry = registry, .progress = print_message};

  ludolab::run_selfplay(
      {.game = "othello", .agents = {"alphabeta:depth=2,weights=untuned"}, .games = 500, .seed = 1},
      runtime);

  const ludolab::FitResult fit = ludolab::fit_weights(
      {.game = "othello", .out = "fitted.toml", .fit = {.plain = true}, .test_games = 0}, runtime);
  std::cout << "Held-out loss: " << fit.regression.loss_before << " before, "
            << fit.regression.loss_after << " after\n";

  const ludolab::MatchResult match =
      ludolab::run_tournament({.game = "othello",
                               .agents = {"alphabeta:depth=2,weights=fitted.toml,name=fitted",
                                          "alphabeta:depth=2,weights=untuned,name=untuned"},
                               .games = 200,
                               .seed = 2},
                              runtime);
  const ludolab::Standings& standings = match.board.standings();
  const ludolab::Rating rating = standings.ratings().of(0, match.run.anchor);
  std::cout << "Fitted against untuned: " << std::lround(rating.elo) << " ± "
            << std::lround(rating.error) << " Elo in " << standings.games() << " games\n";
}

}  // namespace

int main() {
  try {
    fit_and_test();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
