#!/usr/bin/env bash
# The matches behind docs/strength.md: every search against random, auto against greedy, and
# whether auto finishes its races. They take about ten minutes on two cores.
set -euo pipefail
run=$(dirname "$0")/../run
log=${1:-strength.db}

play() {
  "$run" "$@" --seed 1 --db "$log" 2>/dev/null
  echo
}

# matches GAME GAMES_AGAINST_RANDOM GAMES_AGAINST_GREEDY SEARCH...
matches() {
  local search
  for search in "${@:4}"; do
    play tournament "$1" --agent "$search:time=20ms" random --games "$2"
  done
  play tournament "$1" --agent auto:time=20ms greedy --games "$3"
}

"$run" --version
matches tab 30 150 expectimax mcts
matches othello 40 40 alphabeta mcts
matches halma 30 20 alphabeta mcts
matches super-halma 30 100 auto mcts
play selfplay halma --agent auto:time=20ms --games 60
play selfplay super-halma --agent auto:time=20ms --games 100
