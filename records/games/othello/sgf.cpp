#include "ludolab/records/games/othello/sgf.hpp"

#include <array>
#include <cmath>

#include "ludolab/records/games/othello/ggf.hpp"
#include "ludolab/records/games/othello/result.hpp"

namespace ludolab::othello {
namespace {

constexpr std::string_view kStartCells =
    "---------------------------OX------XO---------------------------";
constexpr std::array<std::string_view, 2> kGameAliases = {"othello", "reversi"};

/// Some files give the row as a letter, as in Go.
std::string read_sgf_move(std::string_view text) {
  std::string cell(text);
  if (cell.size() == 2 && cell[0] <= 'h' && cell[1] >= 'a' && cell[1] <= 'h') {
    cell[1] = static_cast<char>(cell[1] - 'a' + '1');
  }
  return cell;
}

/// The set-up applies to the usual start, since a file may or may not list its four discs.
std::string position_of_setup(const records::SgfSetup& setup) {
  std::string position(kStartCells);
  for (std::size_t cell = 0; cell < position.size(); ++cell) {
    if (const std::size_t content = std::string_view("bwe").find(setup.cells[cell]);
        content != std::string_view::npos) {
      position[cell] = "XO-"[content];
    }
  }
  return position + (setup.to_move == 0 ? " X" : " O");
}

records::SgfSetup setup_of_position(std::string_view position) {
  records::SgfSetup setup{std::string(kStartCells.size(), ' '), position.back() == 'X' ? 0 : 1};
  for (std::size_t cell = 0; cell < kStartCells.size(); ++cell) {
    if (position[cell] != '-') {
      setup.cells[cell] = position[cell] == 'X' ? 'b' : 'w';
    } else if (kStartCells[cell] != '-') {
      setup.cells[cell] = 'e';
    }
  }
  return setup;
}

double winners_margin(const records::Entry& entry) {
  constexpr double kLargestMargin = 1000;
  const double margin = std::abs(final_lead_of_black(entry).value_or(0));
  return margin < kLargestMargin ? margin : 0;
}

}  // namespace

records::SgfConventions sgf_conventions() {
  return {.game_number = 2,
          .game_aliases = kGameAliases,
          .pieces = "discs",
          .read_move = read_sgf_move,
          .position_of = position_of_setup,
          .setup_of = setup_of_position,
          .margin = winners_margin,
          .read_property = read_ggf_property,
          .pass = "PA",
          .tags = kGgfTags};
}

}  // namespace ludolab::othello
