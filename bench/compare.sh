#!/usr/bin/env bash
# Times two things in turns, and prints how many times as fast the first is, with the spread.
#
#   bench/compare.sh edax PATH [ROUNDS]   Othello perft 11 against a ready Edax binary
#   bench/compare.sh fairy PATH [ROUNDS]  Xiangqi perft 5 against Fairy-Stockfish
#   bench/compare.sh threads [ROUNDS]     self-play on two threads against one
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
ludolab=$root/build/ludolab

fail() {
  echo "$1" >&2
  exit 2
}

json_number() { sed -E "s/.*\"$1\":([0-9.e+-]+).*/\1/"; }

# Each timer prints what it counted, which the two must agree on, and its seconds.

ludolab_perft() {
  local result
  result=$("$ludolab" perft "$@" --json)
  echo "$(json_number nodes <<<"$result") $(json_number seconds <<<"$result")"
}

# Edax looks for data/eval.dat where it runs, and prints a row for each depth.
edax_perft() {
  (cd "$(dirname "$peer")" && "./$(basename "$peer")" -n 1 <<<"perft $1") |
    awk -F', *' -v depth="$1" '$1 + 0 == depth && split($8, time, ":") == 2 {
      print $2, time[1] * 60 + time[2] }'
}

# Fairy-Stockfish prints no time, so we time it from when it says that it is ready.
fairy_perft() {
  local line began
  printf '%s\n' uci "setoption name UCI_Variant value xiangqi" "position startpos" isready \
    "go perft $1" quit | "$peer" | while read -r line; do
    case $line in
      readyok) began=$(date +%s.%N) ;;
      "Nodes searched: "*) echo "${line##* } $(awk "BEGIN { print $(date +%s.%N) - $began }")" ;;
    esac
  done
}

selfplay() {
  local result
  result=$("$ludolab" selfplay othello --agent alphabeta:depth=4 --games 500 --seed 1 \
    --threads "$1" --db "$scratch/log.db" --json 2>/dev/null)
  echo "$(json_number distinct_games <<<"$result") $(json_number seconds <<<"$result")"
}

# compare ROUNDS 'FIRST TIMER' 'SECOND TIMER'
compare() {
  [[ $1 =~ ^[1-9][0-9]*$ ]] || fail "'$1' is not a number of rounds"
  local round first second count seconds other_count other_seconds ratios=()
  read -ra first <<<"$2"
  read -ra second <<<"$3"
  "$root/run" --version
  for ((round = 1; round <= $1; ++round)); do
    read -r count seconds < <("${first[@]}") || fail "$2 gave no result"
    read -r other_count other_seconds < <("${second[@]}") || fail "$3 gave no result"
    [[ $count == "$other_count" ]] || fail "the counts differ: $count and $other_count"
    LC_ALL=C printf '%s: %s in %.3f s; %s: %.3f s\n' "$2" "$count" "$seconds" "$3" "$other_seconds"
    ratios+=("$(awk "BEGIN { print $other_seconds / $seconds }")")
  done
  printf '%s\n' "${ratios[@]}" | LC_ALL=C sort -g | awk '{ ratio[NR] = $1 } END {
    printf "median %.2f times as fast (%.2f to %.2f)\n", ratio[int((NR + 1) / 2)], ratio[1], ratio[NR] }'
}

case ${1:-} in
  edax)
    peer=${2:-}
    [[ -f $peer && -x $peer ]] || fail "'$peer' is not the path of an Edax binary"
    compare "${3:-9}" "ludolab_perft othello 11" "edax_perft 11"
    ;;
  fairy)
    peer=${2:-}
    [[ -f $peer && -x $peer ]] || fail "'$peer' is not the path of a Fairy-Stockfish binary"
    compare "${3:-3}" "ludolab_perft xiangqi 5" "fairy_perft 5"
    ;;
  threads)
    scratch=$(mktemp -d)
    trap 'rm -r "$scratch"' EXIT
    compare "${2:-15}" "selfplay 2" "selfplay 1"
    ;;
  *) fail "$(sed -n '2,/^set/s/^# \?//p' "$0")" ;;
esac
