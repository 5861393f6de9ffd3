#include "ludolab/core/picture.hpp"

#include <fmt/core.h>

#include "ludolab/core/games/voltage/voltage.hpp"
#include "ludolab/core/notation.hpp"
#include "ludolab/util/join.hpp"

namespace ludolab::voltage {
namespace {

constexpr int kSketchLines = 3;

char middle_sign(const Face& face) {
  if (face.has_station() || face.wired == 0) {
    return face.has_station() ? '*' : '#';
  }
  const int side = std::countr_zero(face.wired);
  if (face.exit[side] == opposite(side)) {
    return std::popcount(face.wired) == kSides ? '+' : "|-"[side % 2];
  }
  return (side ^ face.exit[side]) == 1 ? '\\' : '/';
}

/// One of the lines of a tile in text, five letters wide.
std::string sketch(const Face& face, int line) {
  const auto letter = [&](int side) { return face.is_wired(side) ? face.word[side] : ' '; };
  if (line == 1) {
    return {letter(3), ' ', middle_sign(face), ' ', letter(1)};
  }
  return fmt::format("  {}  ", letter(line));
}

std::string ended(const std::string& line) {
  return line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
}

std::string sketches_of(const TileSet& tiles, const Kind& kind) {
  std::string text;
  for (int line = 0; line < kSketchLines; ++line) {
    std::string row;
    for (int side = 0; side < kind.faces; ++side) {
      row += (line == 1 ? fmt::format("   {}: ", kSideLetters[side]) : "      ") +
             sketch(tiles.faces[kind.first_face + side], line);
    }
    text += ended(row);
  }
  return text;
}

std::vector<Figure> figures_of(const Face& face) {
  constexpr double kWire = 0.12;
  // A station stands aside, so that a line can pass it by.
  Spot station;
  for (int side = 0; side < kSides; ++side) {
    station = face.is_wired(side) && face.exit[side] == Face::kStation
                  ? towards(side, 0.22, station)
                  : station;
  }
  std::vector<Figure> figures = {
      {Figure::Kind::kArea, Colour::kWhite, {{-.47, -.47}, {.47, -.47}, {.47, .47}, {-.47, .47}}}};
  for_each_bit(face.wired, [&](int side) {
    const int exit = face.exit[side];
    std::vector<Spot> path = {towards(side, 0.5), towards(side, 0.25), station};
    if (exit != Face::kStation) {
      path.back() = towards(exit, 0.25);
      path.push_back(towards(exit, 0.5));
    }
    if (exit > side) {
      figures.push_back(
          {Figure::Kind::kLine, static_cast<Colour>(face.company[side]), path, kWire});
    }
  });
  if (face.has_station()) {
    figures.push_back({Figure::Kind::kDots, Colour::kBlack, {station}, 0.26});
  }
  return figures;
}

}  // namespace

std::string HighVoltage::diagram(const State& state) const {
  std::string text;
  for (int row = rules_.size - 1; row >= 0; --row) {
    for (int line = 0; line < kSketchLines; ++line) {
      std::string drawn = line == 1 ? fmt::format("{:>2} ", row + 1) : "   ";
      for (int column = 0; column < rules_.size; ++column) {
        const int face = state.board.faces[row * kStride + column];
        drawn += ' ' + (face != 0 ? sketch(tiles().faces[face], line)
                                  : fmt::format("{:^5}", line == 1 ? "." : ""));
      }
      text += ended(drawn);
    }
  }
  std::string letters = "   ";
  for (int column = 0; column < rules_.size; ++column) {
    letters += fmt::format(" {:^5}", column_text(column));
  }
  text += ended(letters) + "High Voltage, a reconstruction\n" + standing(state) + '\n';
  if (state.drawn != kUnknown) {
    text += fmt::format("Seat {} lays tile {}, turned one of these ways:\n", state.layer,
                        state.drawn + 1) +
            sketches_of(tiles(), tiles().kinds[state.drawn]);
  }
  return text;
}

std::string HighVoltage::standing(const State& state) const {
  std::vector<std::string> points;
  points.reserve(kCompanies);
  for (int company = 0; company < kCompanies; ++company) {
    points.push_back(fmt::format("{} {}", kColourNames[company], state.points[company]));
  }
  std::vector<std::string> tokens;
  for (Seat seat = 0; seat < seats(); ++seat) {
    const int company = state.companies[seat];
    tokens.push_back(fmt::format("seat {} ({}) {}", seat,
                                 company == kUnknown ? "?" : kColourNames[company],
                                 state.tokens[seat]));
  }
  return fmt::format("Points: {}.\nTokens: {}.\nIn the bag: {}.", join(points, ", "),
                     join(tokens, ", "), state.in_bag);
}

Scenery HighVoltage::scenery() const {
  Scenery scenery = grid_scenery({rules_.size, rules_.size});
  scenery.captions.push_back({{(rules_.size - 1) / 2.0, -0.85}, "High Voltage, a reconstruction"});
  return scenery;
}

std::vector<Token> HighVoltage::tokens(const State& state) const {
  std::vector<Token> tokens;
  for_each_bit(state.board.filled, [&](int cell) {
    tokens.push_back({.cell = cell / kStride * rules_.size + cell % kStride,
                      .size = 0,
                      .figures = figures_of(tiles().faces[state.board.faces[cell]])});
  });
  return tokens;
}

}  // namespace ludolab::voltage
