#!/usr/bin/env bash
# Plays each search against `random` and `greedy`. It takes about 15 minutes on two cores.
#
#   experiments/strength.sh [LOG]   the games go into LOG, by default strength.db
set -euo pipefail
run=$(dirname "$0")/../run
log=${1:-strength.db}

play() {
  "$run" "$@" --seed 1 --db "$log" 2>/dev/null
  echo
}

# against GAME AGENT OPPONENT GAMES: the opponent has all the other seats.
against() {
  local seats=2 table=()
  [[ ! $1 =~ players=([0-9]) ]] || seats=${BASH_REMATCH[1]}
  while ((${#table[@]} < seats - 1)); do table+=("$3"); done
  play tournament "$1" --agent "$2" "${table[@]}" --games "$4"
}

"$run" --version

echo "== Each search, at 20 ms a move"
for game in tab othello halma super-halma; do
  minimax=alphabeta
  [[ $game != tab ]] || minimax=expectimax
  against "$game" "$minimax:time=20ms" random 30
  against "$game" mcts:time=20ms random 30
done
against tab auto:time=20ms greedy 120
against othello auto:time=20ms greedy 30
against halma auto:time=20ms greedy 20
against super-halma auto:time=20ms greedy 120
for game in carcassonne-finale high-voltage; do
  against "$game" auto:time=20ms random 30
  against "$game" mcts:time=20ms random 30
done
against carcassonne-finale auto:time=20ms greedy 60
against high-voltage auto:time=20ms greedy 800
play selfplay halma --agent auto:time=20ms --games 40
play selfplay super-halma --agent auto:time=20ms --games 60

echo "== auto, at 10 ms a move"
races=(halma:players=4 chinese-checkers:{players={2..6},pieces=15} super-chinese-checkers:players={2,3}
  baraonda chelma)
long_jump_races=(super-chinese-checkers:players={4..6} salto-lungo:players={4,6} super-halma:players=4)
for game in "${races[@]}" salta xiangqi entropy; do
  against "$game" auto:time=10ms random 20
  against "$game" auto:time=10ms greedy 30
done
for game in "${long_jump_races[@]}"; do
  against "$game" auto:time=10ms random 20
  # The lead is small here, and shows in far fewer games if the two share the seats.
  play tournament "$game" --agent auto:time=10ms greedy --games 150
done
for game in halma super-halma "${races[@]}" "${long_jump_races[@]}" salta:limit=200; do
  play selfplay "$game" --agent auto:time=10ms --games 20
done
