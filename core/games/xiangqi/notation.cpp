#include "ludolab/core/notation.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "ludolab/core/games/xiangqi/placement.hpp"
#include "ludolab/core/games/xiangqi/written_moves.hpp"
#include "ludolab/core/games/xiangqi/xiangqi.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::xiangqi {
namespace {

struct KindInfo {
  std::string_view letters;  ///< Black's; the first is the one that we write
  std::string_view name;
};

constexpr std::array<KindInfo, kGeneral + 1> kKinds = {{{},
                                                        {"r", "chariot"},
                                                        {"c", "cannon"},
                                                        {"nh", "horse"},
                                                        {"p", "soldier"},
                                                        {"be", "elephant"},
                                                        {"a", "advisor"},
                                                        {"k", "general"}}};
constexpr std::array<std::string_view, 2> kSides = {"Red", "Black"};
constexpr int kLargestCounter = 1'000'000;

std::string cell_text(int cell) {
  return column_text(file_of(cell)) + std::to_string(rank_of(cell));
}

/// Returns the piece's FEN letter, or 0 for an empty cell.
char letter_at(const Board& board, int cell) {
  if (board.at(cell) == kEmpty) {
    return 0;
  }
  const char black = kKinds[board.at(cell)].letters.front();
  return (board.pieces(1) & kGeometry.cell[cell]) != 0 ? black
                                                       : static_cast<char>(black - 'a' + 'A');
}

void put_letter(Board& board, char letter, int cell) {
  const std::string black = lowercase({&letter, 1});
  const auto* const info = std::ranges::find_if(kKinds, [&](const KindInfo& kind) {
    return kind.letters.find(black) != std::string_view::npos;
  });
  if (info == kKinds.end()) {
    throw InputError(
        fmt::format("{} holds {}, which is not a piece", cell_text(cell), quote({&letter, 1})));
  }
  const Seat seat = black.front() == letter ? 1 : 0;
  const auto kind = static_cast<Kind>(info - kKinds.begin());
  if (!can_stand_on(seat, kind, cell)) {
    throw InputError(
        fmt::format("{}'s {} cannot stand on {}", kSides[seat], info->name, cell_text(cell)));
  }
  if (board.army(seat).count(kind) == kFullArmy[kind]) {
    throw InputError(fmt::format("{} has too many pieces: more than {}", kSides[seat],
                                 count_of(kFullArmy[kind], info->name)));
  }
  board.put(seat, kind, cell);
}

Board parse_board(std::string_view text) {
  Board board;
  parse_rows(text, std::vector<int>(kRanks, kFiles), 0, [&](Point point, char letter) {
    put_letter(board, letter, point.row * kFiles + point.column);
  });
  for (const Seat seat : {0, 1}) {
    if (board.pieces(seat, kGeneral) == 0) {
      throw InputError(fmt::format("{} has no general", kSides[seat]));
    }
  }
  return board;
}

int parse_counter(std::string_view word, std::string_view name) {
  const std::int64_t number = parse_integer(word).value_or(-1);
  if (number < 0 || number > kLargestCounter) {
    throw InputError(fmt::format("the {} is {}, not 0 to {}", name, quote(word), kLargestCounter));
  }
  return static_cast<int>(number);
}

std::optional<Xiangqi::Move> parse_iccs(std::string_view text) {
  std::string word = lowercase(text);
  if (word.size() == 5 && word[2] == '-') {
    word.erase(2, 1);
  }
  const auto is_cell = [&](std::size_t at) {
    return word[at] >= 'a' && word[at] <= 'i' && word[at + 1] >= '0' && word[at + 1] <= '9';
  };
  const auto cell = [&](std::size_t at) {
    return static_cast<std::uint8_t>((word[at + 1] - '0') * kFiles + word[at] - 'a');
  };
  if (word.size() != 4 || !is_cell(0) || !is_cell(2)) {
    return std::nullopt;
  }
  return Xiangqi::Move{cell(0), cell(2)};
}

}  // namespace

Xiangqi::State Xiangqi::start() {
  static const State start =
      parse_position("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w");
  return start;
}

std::string Xiangqi::move_text(Move move) { return cell_text(move.from) + cell_text(move.to); }

std::optional<Xiangqi::Move> Xiangqi::parse_move(const State& state, std::string_view text) {
  const std::string word = narrowed(text);
  const auto by_cells = parse_iccs(word.substr(0, word.find_last_not_of("+#") + 1));
  // Only the capital of `C2e2` shows that it is a cannon's move from rank 2.
  const bool names_a_piece = by_cells && word[2] != '-' && word[0] < 'a' && word[2] >= 'a';
  if (by_cells && !names_a_piece) {
    return by_cells;
  }
  const std::vector<Move> fitting = readings(state, word);
  return fitting.size() == 1 ? fitting.front() : by_cells;
}

std::vector<Xiangqi::Move> Xiangqi::readings(const State& state, std::string_view text) {
  const std::vector<Move> relative = relative_readings(state, text);
  return relative.empty() ? algebraic_readings(state, narrowed(text)) : relative;
}

std::string Xiangqi::from_other_coordinates(std::string_view text) {
  return with_ranks_shifted(text, -1);
}

std::string Xiangqi::position_text(const State& state) {
  const std::string rows = rows_text(std::vector<int>(kRanks, kFiles), [&](Point point) {
    return letter_at(state.board, point.row * kFiles + point.column);
  });
  return fmt::format("{} {} - - {} {}", rows, state.side == 0 ? 'w' : 'b', state.quiet_plies,
                     state.move_number);
}

Xiangqi::State Xiangqi::parse_position(std::string_view text) {
  auto words = split_words(text);
  std::erase(words, "-");
  if (words.size() == 1 && words[0].find('/') != std::string_view::npos) {
    words.emplace_back("w");
  }
  if (words.size() < 2 || words.size() > 4) {
    throw InputError(
        "it must be a FEN: the ranks, w or b to move, and perhaps - - and two counters");
  }
  State state{parse_board(words[0])};
  const std::string side = lowercase(words[1]);
  if (side != "w" && side != "r" && side != "b") {
    throw InputError(fmt::format("the side to move is {}, not w or b", quote(words[1])));
  }
  state.side = side == "b" ? 1 : 0;
  state.quiet_plies = words.size() > 2 ? parse_counter(words[2], "count of quiet plies") : 0;
  state.move_number = words.size() > 3 ? parse_counter(words[3], "move number") : 1;
  const int red = state.board.general(0);
  const int black = state.board.general(1);
  if (file_of(red) == file_of(black) &&
      (kGeometry.between[red][black] & state.board.occupied()) == 0) {
    throw InputError("the generals face each other, so the side not to move is in check");
  }
  if (state.board.in_check(1 - state.side)) {
    throw InputError(fmt::format("{} is in check but not to move", kSides[1 - state.side]));
  }
  return state;
}

std::string Xiangqi::diagram(const State& state) {
  constexpr std::string_view kPlain = "|   |   |   |   |   |   |   |   |";
  constexpr std::string_view kNarrowing = "|   |   |   | \\ | / |   |   |   |";
  constexpr std::string_view kWidening = "|   |   |   | / | \\ |   |   |   |";
  constexpr std::string_view kRiver = "| ~ ~ ~ ~ ~ ~ river ~ ~ ~ ~ ~ ~ |";
  constexpr std::array<std::string_view, kRanks> kBelowRank = {"a   b   c   d   e   f   g   h   i",
                                                               kWidening,
                                                               kNarrowing,
                                                               kPlain,
                                                               kPlain,
                                                               kRiver,
                                                               kPlain,
                                                               kPlain,
                                                               kWidening,
                                                               kNarrowing};
  std::string text;
  for (int rank = kRanks - 1; rank >= 0; --rank) {
    text += fmt::format(" {}  ", rank);
    for (int file = 0; file < kFiles; ++file) {
      const char letter = letter_at(state.board, rank * kFiles + file);
      text += fmt::format("{}{}", file > 0 ? "---" : "", letter != 0 ? letter : '+');
    }
    text += fmt::format("\n    {}\n", kBelowRank[rank]);
  }
  return text +
         "Red (seat 0) is in capitals: K general, A advisor, B elephant, N horse, R chariot,\n"
         "C cannon, P soldier\n" +
         (in_check(state) ? fmt::format("{} is in check\n", kSides[state.side]) : "");
}

Scenery Xiangqi::scenery() {
  Scenery scenery = grid_scenery({kFiles, kRanks}, 0);
  scenery.style = Scenery::Style::kCrossings;
  scenery.colours = {Colour::kRed, Colour::kBlack};
  scenery.strokes = {{{0, 4}, {0, 5}}, {{8, 4}, {8, 5}}, {{3, 0}, {5, 2}},
                     {{5, 0}, {3, 2}}, {{3, 7}, {5, 9}}, {{5, 7}, {3, 9}}};
  for (const Scenery::Cell& cell : scenery.cells) {
    const auto [x, y] = cell.at;
    if (x == 0) {
      scenery.strokes.push_back({cell.at, {kFiles - 1, y}});
    }
    if (y == 0 || y == 5) {
      scenery.strokes.push_back({cell.at, {x, y + 4}});
    }
  }
  return scenery;
}

std::vector<Token> Xiangqi::tokens(const State& state) {
  constexpr std::array<std::array<const char*, kGeneral + 1>, 2> kCharacters = {
      {{"", "俥", "炮", "傌", "兵", "相", "仕", "帥"},
       {"", "車", "砲", "馬", "卒", "象", "士", "將"}}};
  std::vector<Token> tokens;
  for (int cell = 0; cell < kFiles * kRanks; ++cell) {
    if (const Kind kind = state.board.at(cell); kind != kEmpty) {
      const Seat seat = (state.board.pieces(1) & kGeometry.cell[cell]) != 0 ? 1 : 0;
      // The FEN letter keeps the piece readable without a Chinese font.
      const std::string label = std::string(kCharacters[seat][kind]) + '\n' +
                                uppercase(kKinds[kind].letters.substr(0, 1));
      tokens.push_back({cell, seat, seat == 0 ? Colour::kRed : Colour::kBlack, label});
    }
  }
  return tokens;
}

}  // namespace ludolab::xiangqi
