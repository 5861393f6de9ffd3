#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/game.hpp"
#include "ludolab/core/notation.hpp"

namespace ludolab {

// Describes how a position looks, independently of any output format.

enum class Colour : std::uint8_t { kRed, kBlue, kGreen, kYellow, kPurple, kOrange, kBlack, kWhite };
inline constexpr std::array<std::string_view, 8> kColourNames = {
    "red", "blue", "green", "yellow", "purple", "orange", "black", "white"};

inline std::string_view name_of(Colour colour) { return kColourNames[static_cast<int>(colour)]; }

/// A place in a picture, in cell widths to the right and downwards.
struct Spot {
  double x = 0;
  double y = 0;
};

/// A drawing in one colour.
struct Figure {
  enum class Kind { kLine, kArea, kDots };

  Kind kind = Kind::kLine;
  Colour colour = Colour::kBlack;
  std::vector<Spot> points;
  double width = 0;  ///< of the line, or of each dot
};

/// The empty board.
struct Scenery {
  enum class Style { kSquares, kHoles, kCrossings };
  struct Cell {
    std::string name;
    Spot at;
    std::optional<Colour> tint;
  };
  struct Stroke {
    Spot from;
    Spot to;
  };
  struct Caption {
    Spot at;
    std::string text;
  };

  Style style = Style::kSquares;
  std::vector<Cell> cells;
  std::vector<Stroke> strokes;
  std::vector<Caption> captions;
  std::vector<Colour> colours;  ///< by seat
  std::vector<Figure> figures;  ///< over the cells, in this order
};

/// A piece on the board.
struct Token {
  int cell = 0;         ///< an index into the scenery's cells
  Seat seat = kNobody;  ///< its owner, if it has one
  Colour colour = Colour::kWhite;
  std::string label;            ///< up to three characters; those after a newline go below
  double size = 1;              ///< of its disc; 0 for none
  std::vector<Figure> figures;  ///< over the disc, round the middle of the cell
};

/// Optional: the game can be drawn. Otherwise pictures show its text diagram.
template <class G>
concept HasPicture = requires(const G& game, const StateOf<G>& state) {
  { game.scenery() } -> std::same_as<Scenery>;
  { game.tokens(state) } -> std::same_as<std::vector<Token>>;
};

/// Optional: a line on what the board doesn't show, such as the score.
template <class G>
concept HasStanding = requires(const G& game, const StateOf<G>& state) {
  { game.standing(state) } -> std::same_as<std::string>;
};

/// Returns a rectangle of cells, row by row from the first, with column letters and row numbers.
Scenery grid_scenery(const GridLayout& layout, int first_row_number = 1);

}  // namespace ludolab
