#include "ludolab/core/games/xiangqi/written_moves.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <iterator>
#include <vector>

#include <fmt/core.h>

#include "ludolab/util/text.hpp"

namespace ludolab::xiangqi {
namespace {

using Move = Xiangqi::Move;
using State = Xiangqi::State;

constexpr std::string_view kWxfLetters = " RCHPEAK";  // by kind
constexpr std::size_t kCharacterBytes = 3;

/// The characters that a symbol of WXF stands for. We write the first for Red, and the second for
/// Black.
constexpr std::array<std::pair<char, std::string_view>, 19> kCharacters = {{{'R', "车车車俥伡"},
                                                                            {'C', "炮炮砲包"},
                                                                            {'H', "马马馬傌㐷"},
                                                                            {'P', "兵卒"},
                                                                            {'E', "相象"},
                                                                            {'A', "仕士"},
                                                                            {'K', "帅将帥將"},
                                                                            {'+', "进进進前"},
                                                                            {'-', "退退后後"},
                                                                            {'=', "平平中"},
                                                                            {'1', "一１"},
                                                                            {'2', "二２"},
                                                                            {'3', "三３"},
                                                                            {'4', "四４"},
                                                                            {'5', "五５"},
                                                                            {'6', "六６"},
                                                                            {'7', "七７"},
                                                                            {'8', "八８"},
                                                                            {'9', "九９"}}};

Kind kind_of_letter(char letter) {
  const auto upper = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  const std::size_t found =
      std::min(kWxfLetters.find(upper), std::string_view(" RCNPBAG").find(upper));
  return found == std::string_view::npos ? kEmpty : static_cast<Kind>(found);
}

/// Translates Chinese characters to WXF's ASCII symbols, and leaves other text unchanged.
std::string in_wxf_symbols(std::string_view written) {
  const std::string text = narrowed(written);
  std::string symbols;
  for (std::string_view rest = text; !rest.empty();) {
    const auto* const known = std::ranges::find_if(kCharacters, [&](const auto& entry) {
      return rest.size() >= kCharacterBytes &&
             entry.second.find(rest.substr(0, kCharacterBytes)) % kCharacterBytes == 0 &&
             entry.second.find(rest.substr(0, kCharacterBytes)) != std::string_view::npos;
    });
    symbols += known != kCharacters.end() ? known->first : rest.front();
    rest.remove_prefix(known != kCharacters.end() ? kCharacterBytes : 1);
  }
  std::ranges::replace(symbols, '.', '=');
  return symbols;
}

/// Each side counts the files from its own right, from 1.
char file_symbol(Seat seat, int cell) {
  return static_cast<char>('0' + (seat == 0 ? kFiles - file_of(cell) : file_of(cell) + 1));
}

/// A move in the terms of the relative notations, WXF and Chinese.
struct RelativeMove {
  RelativeMove(const State& state, Move move)
      : kind(state.board.at(move.from)), file(file_symbol(state.side, move.from)) {
    const Seat seat = state.side;
    const int advance = rank_for(seat, move.to) - rank_for(seat, move.from);
    const bool counts_ranks = file_of(move.from) == file_of(move.to);
    action = {
        advance == 0 ? '=' : "+-"[advance > 0 ? 0 : 1],
        counts_ranks ? static_cast<char>('0' + std::abs(advance)) : file_symbol(seat, move.to)};
    std::array<int, kFiles + 1> by_file{};
    for_each_cell(state.board.pieces(seat, kind), [&](int cell) {
      ++by_file[file_symbol(seat, cell) - '0'];
      ahead += file_symbol(seat, cell) == file && rank_for(seat, cell) > rank_for(seat, move.from)
                   ? 1
                   : 0;
    });
    on_the_file = by_file[file - '0'];
    ordinal = ahead + 1;
    for (int earlier = 1; earlier < file - '0'; ++earlier) {
      ordinal += by_file[earlier] > 1 ? by_file[earlier] : 0;
    }
  }

  /// Returns the symbol for front, middle or rear if the piece shares its file with its kind, and
  /// otherwise '?'.
  [[nodiscard]] char place() const {
    if (on_the_file < 2) {
      return '?';
    }
    return ahead == 0 ? '+' : "=-"[ahead == on_the_file - 1 ? 1 : 0];
  }

  /// Every way to name the piece, the most usual first.
  [[nodiscard]] std::vector<std::string> names() const {
    const char letter = kWxfLetters[kind];
    std::vector<std::string> all = {{letter, file}};
    if (on_the_file > 1) {
      all.insert(kind == kElephant || kind == kAdvisor ? all.end() : all.begin(),
                 {{letter, place()}, {place(), letter}});
    }
    if (on_the_file > 1 && kind == kSoldier) {
      all.insert(all.end() - 1, {{place(), file},
                                 {file, place()},
                                 {static_cast<char>('0' + ordinal), letter},
                                 {static_cast<char>('1' + ahead), file},
                                 {letter, static_cast<char>('A' + ordinal - 1)}});
    }
    all.push_back({place(), letter, file});
    return all;
  }

  Kind kind;
  char file;
  std::string action;
  int ahead = 0;  ///< pieces of its kind ahead of it on its file
  int on_the_file = 0;
  int ordinal = 0;  ///< among those that share files, from the right and from the front
};

template <class Test>
std::vector<Move> moves_that_fit(const State& state, Test fits) {
  std::array<Move, Xiangqi::max_moves()> moves{};
  std::vector<Move> fitting;
  std::copy_if(moves.data(), Xiangqi::moves(state, moves.data()), std::back_inserter(fitting),
               fits);
  return fitting;
}

/// The first of the piece's names that is usable and fits no other move.
template <class Usable>
std::string relative_symbols(const State& state, Move move, Usable is_usable) {
  const RelativeMove relative(state, move);
  for (const std::string& name : relative.names()) {
    if (is_usable(name) && relative_readings(state, name + relative.action) == std::vector{move}) {
      return name + relative.action;
    }
  }
  return Xiangqi::move_text(move);
}

/// `rest` is any hint of the origin, and the destination.
std::vector<Move> algebraic_moves(const State& state, Kind kind, std::string_view rest) {
  return moves_that_fit(state, [&](Move move) {
    const std::string cells = Xiangqi::move_text(move);
    const std::string_view hint = rest.substr(0, rest.size() - 2);
    return state.board.at(move.from) == kind && rest.ends_with(cells.substr(2)) &&
           cells.substr(0, 2).find(hint) != std::string::npos;
  });
}

}  // namespace

std::vector<Move> relative_readings(const State& state, std::string_view text) {
  std::string symbols = in_wxf_symbols(text);
  if (symbols.size() < 4 || symbols.size() > 5) {
    return {};
  }
  const auto letter =
      std::ranges::find_if(symbols, [](char symbol) { return kind_of_letter(symbol) != kEmpty; });
  std::ranges::transform(symbols, symbols.begin(),
                         [](unsigned char symbol) { return std::toupper(symbol); });
  if (letter != symbols.end()) {
    *letter = kWxfLetters[kind_of_letter(*letter)];
  }
  const std::string name = symbols.substr(0, symbols.size() - 2);
  return moves_that_fit(state, [&](Move move) {
    const RelativeMove relative(state, move);
    return symbols.ends_with(relative.action) && name.find('?') == std::string::npos &&
           std::ranges::count(relative.names(), name) > 0;
  });
}

std::vector<Move> algebraic_readings(const State& state, std::string_view text) {
  std::string word = lowercase(text.substr(0, text.find_last_not_of("+#") + 1));
  std::erase(word, 'x');
  if (word.size() < 2 || word.size() > 5) {
    return {};
  }
  // A soldier has no letter, so `cd5` is one's move, and `Cd5` a cannon's.
  if (word.front() != text.front() && word.size() > 2) {
    return algebraic_moves(state, kind_of_letter(word.front()), word.substr(1));
  }
  const auto straight = word.size() == 2 ? algebraic_moves(state, kSoldier, word.front() + word)
                                         : std::vector<Move>();
  return straight.empty() ? algebraic_moves(state, kSoldier, word) : straight;
}

std::string with_ranks_shifted(std::string_view moves, int shift) {
  const auto is_action = [](char sign, unsigned char next) {
    return (sign == '+' || sign == '-' || sign == '=' || sign == '.') && std::isdigit(next) != 0;
  };
  if (count_characters(moves) != moves.size() ||
      std::ranges::adjacent_find(moves, is_action) != moves.end()) {
    return std::string(moves);
  }
  std::string shifted;
  while (!moves.empty()) {
    if (const auto rank = take_number(moves)) {
      shifted += std::to_string(std::int64_t{*rank} + shift);
    } else {
      shifted += moves.front();
      moves.remove_prefix(1);
    }
  }
  return shifted;
}

std::string wxf_text(const State& state, Move move) {
  // A name that begins with a digit could be taken for a move's number.
  return relative_symbols(state, move,
                          [](const std::string& name) { return std::isdigit(name.front()) == 0; });
}

std::string chinese_text(const State& state, Move move) {
  const std::string symbols = relative_symbols(state, move, [](const std::string& name) {
    const bool has_a_place = name.find_first_of("+=-") == 0;
    return has_a_place || (std::isdigit(name.front()) == 0) == (std::isdigit(name.back()) != 0);
  });
  std::string text;
  for (const char symbol : symbols) {
    const auto* const entry =
        std::ranges::find(kCharacters, symbol, &std::pair<char, std::string_view>::first);
    const std::size_t place =
        text.empty() ? std::string_view("+=-").find(symbol) : std::string_view::npos;
    text += place != std::string_view::npos
                ? std::string_view("前中后").substr(place * kCharacterBytes, kCharacterBytes)
                : entry->second.substr(state.side * kCharacterBytes, kCharacterBytes);
  }
  return text;
}

std::string algebraic_text(const State& state, Move move) {
  std::string cells = Xiangqi::move_text(move);
  const Kind kind = state.board.at(move.from);
  const bool captures = state.board.at(move.to) != kEmpty;
  const std::string letter = kind == kSoldier ? "" : std::string(1, kWxfLetters[kind]);
  for (const std::string& hint : {std::string(), cells.substr(0, 1), cells.substr(1, 1)}) {
    std::string text = fmt::format("{}{}{}{}", letter, hint, captures ? "x" : "", cells.substr(2));
    const bool needs_its_file = kind == kSoldier && (captures || cells[0] != cells[2]);
    if ((!needs_its_file || !hint.empty()) && Xiangqi::parse_move(state, text) == move) {
      return text;
    }
  }
  return cells;
}

}  // namespace ludolab::xiangqi
