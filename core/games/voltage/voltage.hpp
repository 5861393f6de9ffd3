#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ludolab/core/game.hpp"
#include "ludolab/core/games/voltage/board.hpp"

namespace ludolab::voltage {

struct Rules {
  TileSet tiles;
  int seats = 2;
  int size = 7;
  int segments_for_a_token = 2;
  bool sides_match = true;
  bool secret = true;
};

/// A reconstruction of High Voltage: see docs/games/high-voltage.md.
class HighVoltage {
 public:
  static constexpr std::uint8_t kUnknown = 0xff;  ///< a company, or the kind of tile in hand

  /// The bag has no order: chance draws each tile when it is needed. Chance also settles, after the
  /// last tile, any company that a view leaves unknown.
  struct State {
    Board board;
    std::uint64_t key = 0;  ///< an incremental hash of the board and the bag
    std::array<std::uint8_t, kMostKinds> bag{};
    std::array<std::int16_t, kCompanies> points{};     ///< by company
    std::array<std::int16_t, kCompanies> tokens{};     ///< by seat
    std::array<std::uint8_t, kCompanies> companies{};  ///< by seat
    std::int16_t in_bag = 0;
    std::uint8_t dealt = 0;  ///< seats that have a company
    std::uint8_t drawn = kUnknown;
    std::uint8_t layer = 0;  ///< the seat that lays the next tile

    /// A seat's score, which counts only its tokens while its company is unknown.
    [[nodiscard]] int total(Seat seat) const {
      return tokens[seat] + (companies[seat] == kUnknown ? 0 : points[companies[seat]]);
    }
  };

  struct Move {
    enum class Kind : std::uint8_t { kDeal, kDraw, kLay, kPass };

    Kind kind;
    std::uint8_t what;  ///< a company, a kind of tile, or the side that a tile's north is turned to
    std::uint8_t cell;

    static Move of(Kind kind, int what = 0, int cell = 0) {
      return {kind, static_cast<std::uint8_t>(what), static_cast<std::uint8_t>(cell)};
    }
    friend bool operator==(Move, Move) = default;
  };

  explicit HighVoltage(Rules rules) : rules_(std::move(rules)) {}

  [[nodiscard]] const TileSet& tiles() const { return rules_.tiles; }
  [[nodiscard]] int seats() const { return rules_.seats; }
  [[nodiscard]] bool has_secrets() const { return rules_.secret; }
  static std::size_t max_moves() { return kSides * 64; }

  [[nodiscard]] State start() const {
    State state = blank();
    lay(state, tiles().start, (rules_.size - 1) / 2 * (kStride + 1));
    for (int kind = 0; const Kind& tile : tiles().kinds) {
      add_to_bag(state, kind++, tile.count);
    }
    return state;
  }

  [[nodiscard]] Seat to_move(const State& state) const {
    if (state.drawn != kUnknown) {
      return state.layer;
    }
    return has_turns_left(state) || seat_to_deal(state) != kNobody ? kChance : kNobody;
  }

  Move* moves(const State& state, Move* out) const {
    if (state.drawn != kUnknown) {
      return placements(state, out);
    }
    if (seat_to_deal(state) != kNobody) {
      for_each_bit(unclaimed(state),
                   [&](int company) { *out++ = Move::of(Move::Kind::kDeal, company); });
      return out;
    }
    for (int kind = 0; kind < std::ssize(tiles().kinds) && has_turns_left(state); ++kind) {
      *out = Move::of(Move::Kind::kDraw, kind);
      out += state.bag[kind] > 0 ? 1 : 0;
    }
    return out;
  }

  /// Picks the same move as a draw from the list of `moves` would, without making that list.
  Move draw_move(const State& state, Random& random) const {
    if (state.drawn != kUnknown) {
      return draw_placement(state, random);
    }
    if (seat_to_deal(state) != kNobody) {
      const unsigned free = unclaimed(state);
      return Move::of(Move::Kind::kDeal, nth_bit(free, random.below(std::popcount(free))));
    }
    int kind = 0;
    for (auto rank = static_cast<int>(random.below(state.in_bag));
         (rank -= state.bag[kind]) >= 0;) {
      ++kind;
    }
    return Move::of(Move::Kind::kDraw, kind);
  }

  static int chance_weight(const State& state, Move outcome) {
    return outcome.kind == Move::Kind::kDraw ? state.bag[outcome.what] : 1;
  }

  void play(State& state, Move move) const {
    switch (move.kind) {
      case Move::Kind::kDeal:
        state.companies[seat_to_deal(state)] = move.what;
        state.dealt += state.dealt < seats() ? 1 : 0;
        return;
      case Move::Kind::kDraw:
        state.drawn = move.what;
        add_to_bag(state, move.what, -1);
        return;
      case Move::Kind::kLay:
        lay(state, face_of(state, move), move.cell);
        score_lines_at(state, move.cell);
        break;
      case Move::Kind::kPass:
        break;
    }
    state.drawn = kUnknown;
    state.layer = state.layer + 1 == seats() ? 0 : state.layer + 1;
  }

  [[nodiscard]] Outcome outcome(const State& state) const {
    std::array<int, kCompanies> totals{};
    for (Seat seat = 0; seat < seats(); ++seat) {
      totals[seat] = state.total(seat);
    }
    Outcome outcome{0, "highest total"};
    for (Seat seat = 0; seat < seats(); ++seat) {
      outcome.winners |= totals[seat] == std::ranges::max(totals) ? 1U << seat : 0;
    }
    return std::popcount(outcome.winners) == seats() ? Outcome::draw("equal totals") : outcome;
  }

  static std::uint64_t hash(const State& state) {
    const std::uint64_t turn = std::uint64_t{std::bit_cast<std::uint32_t>(state.companies)} << 24 |
                               state.dealt << 16 | state.drawn << 8 | state.layer;
    return combine(combine(combine(state.key, turn), std::bit_cast<std::uint64_t>(state.points)),
                   std::bit_cast<std::uint64_t>(state.tokens));
  }

  [[nodiscard]] State view(State state, Seat seat) const {
    if (hides_companies(state)) {
      for (Seat other = 0; other < seats(); ++other) {
        state.companies[other] = other == seat ? state.companies[other] : kUnknown;
      }
    }
    return state;
  }

  [[nodiscard]] Move view_move(const State& state, Move move, Seat seat) const {
    const bool is_hidden = rules_.secret && state.dealt < seats() && state.dealt != seat;
    return is_hidden ? Move::of(Move::Kind::kDeal, kUnknown) : move;
  }

  /// Determinization: gives each seat with an unknown company one of the unclaimed ones.
  [[nodiscard]] State sample(State state, Random& random) const {
    for (Seat seat = 0; seat < state.dealt; ++seat) {
      if (state.companies[seat] == kUnknown) {
        const unsigned free = unclaimed(state);
        state.companies[seat] = nth_bit(free, random.below(std::popcount(free)));
      }
    }
    return state;
  }

  /// A bit for each company that no seat is known to have.
  [[nodiscard]] unsigned unclaimed(const State& state) const {
    unsigned free = (1U << kCompanies) - 1;
    for (Seat seat = 0; seat < seats(); ++seat) {
      free &= state.companies[seat] == kUnknown ? ~0U : ~(1U << state.companies[seat]);
    }
    return free;
  }

  [[nodiscard]] int face_of(const State& state, Move placement) const {
    return tiles().kinds[state.drawn].first_face + placement.what;
  }

  /// The cells, empty or not, whose neighbours allow the face.
  [[nodiscard]] Cells fitting(const Board& board, const Face& face) const {
    return rules_.sides_match ? board.matching(face) : ~Cells{0};
  }

  [[nodiscard]] int tokens_for(int length) const {
    return (length + rules_.segments_for_a_token - 1) / rules_.segments_for_a_token;
  }

  static std::string move_text(Move move);
  [[nodiscard]] std::string position_text(const State& state) const;
  [[nodiscard]] State parse_position(std::string_view text) const;

  [[nodiscard]] std::string diagram(const State& state) const;
  [[nodiscard]] std::string standing(const State& state) const;
  [[nodiscard]] Scenery scenery() const;
  [[nodiscard]] std::vector<Token> tokens(const State& state) const;

 private:
  [[nodiscard]] State blank() const {
    State state;
    state.companies.fill(kUnknown);
    for (int row = 0; row < rules_.size; ++row) {
      state.board.empty |= (only(rules_.size) - 1) << (row * kStride);
    }
    return state;
  }

  static bool has_turns_left(const State& state) {
    return state.drawn != kUnknown || (state.in_bag > 0 && state.board.empty != 0);
  }

  [[nodiscard]] bool hides_companies(const State& state) const {
    return rules_.secret && has_turns_left(state);
  }

  [[nodiscard]] Seat seat_to_deal(const State& state) const {
    if (state.dealt < seats()) {
      return state.dealt;
    }
    for (Seat seat = 0; seat < seats() && !has_turns_left(state); ++seat) {
      if (state.companies[seat] == kUnknown) {
        return seat;
      }
    }
    return kNobody;
  }

  /// The cells of the frontier on which one rotation of the drawn tile may be laid.
  [[nodiscard]] Cells fitting(const State& state, Cells frontier, int side) const {
    return frontier &
           fitting(state.board, tiles().faces[tiles().kinds[state.drawn].first_face + side]);
  }

  Move draw_placement(const State& state, Random& random) const {
    const Cells frontier = state.board.frontier();
    std::array<Cells, kSides> cells{};
    unsigned count = 0;
    for (int side = 0; side < tiles().kinds[state.drawn].faces; ++side) {
      cells[side] = fitting(state, frontier, side);
      count += std::popcount(cells[side]);
    }
    unsigned rank = random.below(count);
    for (int side = 0; side < kSides; ++side) {
      const unsigned here = std::popcount(cells[side]);
      if (rank < here) {
        return Move::of(Move::Kind::kLay, side, nth_bit(cells[side], rank));
      }
      rank -= here;
    }
    return Move::of(Move::Kind::kPass);
  }

  Move* placements(const State& state, Move* out) const {
    Move* const first = out;
    const Cells frontier = state.board.frontier();
    for (int side = 0, faces = tiles().kinds[state.drawn].faces; side < faces; ++side) {
      for_each_bit(fitting(state, frontier, side),
                   [&](int cell) { *out++ = Move::of(Move::Kind::kLay, side, cell); });
    }
    if (out == first) {
      *out++ = Move::of(Move::Kind::kPass);
    }
    return out;
  }

  static void add_to_bag(State& state, int kind, int count) {
    state.bag[kind] += count;
    state.in_bag = static_cast<std::int16_t>(state.in_bag + count);
    state.key += count * combine(0, kind);
  }

  void lay(State& state, int face, int cell) const {
    state.board.lay(tiles(), face, cell);
    state.key += combine(face, cell);
  }

  void score_lines_at(State& state, int cell) const {
    const auto add = [](std::int16_t& sum, int gain) {
      sum = static_cast<std::int16_t>(sum + gain);
    };
    state.board.for_each_line_at(tiles(), cell, [&](const Tally& tally, End one, End other) {
      if (links_stations(one, other)) {
        add(state.tokens[state.layer], tokens_for(tally.length()));
        for (int company = 0; company < kCompanies; ++company) {
          add(state.points[company], tally.segments[company]);
        }
      }
    });
  }

  void parse_board(std::string_view text, State& state) const;
  void parse_bag(std::string_view text, State& state) const;
  void parse_companies(std::string_view text, State& state) const;

  Rules rules_;
};

}  // namespace ludolab::voltage
