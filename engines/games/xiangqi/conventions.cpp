#include "ludolab/engines/games/xiangqi/conventions.hpp"

#include <algorithm>
#include <array>

#include "ludolab/core/games/xiangqi/written_moves.hpp"
#include "ludolab/core/games/xiangqi/xiangqi.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::xiangqi {
namespace {

/// XBoard writes the horse as H and the elephant as E, where FEN has N and B.
std::string with_xboard_letters(std::string_view position) {
  std::string fen(position);
  const auto board_end = std::find(fen.begin(), fen.end(), ' ');
  for (const auto* letters : {"nh", "be", "NH", "BE"}) {
    std::replace(fen.begin(), board_end, letters[0], letters[1]);
  }
  return fen;
}

/// Leaves out the two fields that only chess needs.
std::string without_dashes(std::string_view position) {
  std::vector<std::string_view> fields = split_words(position);
  std::erase(fields, "-");
  return join(fields, " ");
}

std::string with_quiet_count(std::string_view position, int plies) {
  Xiangqi::State state = Xiangqi::parse_position(position);
  state.quiet_plies = plies;
  return Xiangqi::position_text(state);
}

bool has_no_attackers(std::string_view position) {
  return take_word(position).find_first_of("RCNPrcnp") == std::string_view::npos;
}

constexpr std::array<engines::PositionForm, 3> kFenForms = {
    with_xboard_letters,
    [](std::string_view position) { return without_dashes(with_xboard_letters(position)); },
    without_dashes};

/// Black is in check, and only a horse, or only an elephant, can take the chariot.
constexpr std::array<std::string_view, 2> kTrialPositions = {
    "4k4/9/9/9/4R4/6n2/rr6P/9/5R3/3K1A2C b", "2b1k4/9/4R4/9/9/9/rr6P/9/5R3/3K1A2C b"};

/// Chess's rule of 50 moves, and that of 40 which some tournaments use.
constexpr std::array kShorterQuietLimits = {100, 80};

}  // namespace

engines::Conventions engine_conventions() {
  const engines::Coordinates ranks_from_one = {
      [](std::string_view move) { return with_ranks_shifted(move, 1); },
      [](std::string_view move) { return with_ranks_shifted(move, -1); }};
  return {.title = "Xiangqi",
          .uci = {.variant = "xiangqi", .speaks_ucci = true},
          .xboard = {.variant = "xiangqi", .write_position = with_xboard_letters},
          .dialects = {ranks_from_one, kFenForms, kTrialPositions},
          .draws = {.quiet_plies = Xiangqi::kMaxQuietPlies,
                    .shorter_limits = kShorterQuietLimits,
                    .lost_position = "3akab2/9/4b4/r7r/9/9/9/4B4/4A4/2B1KA3 w",
                    .with_quiet_plies = with_quiet_count,
                    .has_insufficient_material = has_no_attackers}};
}

}  // namespace ludolab::xiangqi
