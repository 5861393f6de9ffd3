#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "ludolab/core/games/composed/geometry.hpp"
#include "ludolab/core/games/composed/move.hpp"

// The rules are partially evaluated for each phase, seat and throw. What remains of them is a
// Program, in which views, regions, directions and distances have all become masks and shifts.

namespace ludolab::composed {

inline constexpr int kMaxLegalMoves = 65'536;
inline constexpr std::size_t kMaxNodes = 500'000;

/// A compiled expression. A leaf of cells, kPlane, is `(planes[index] & keep) ^ flip`, which covers
/// every constant, and every function of one plane.
struct Node {
  Op op = Op::kNumber;
  int index = 0;   ///< of a plane, a hand or a seat
  int number = 0;  ///< a constant, the length of a run, or the least seeds
  int most = 0;    ///< seeds
  std::array<const Node*, 4> operands{};
  const Ways* ways = nullptr;
  const std::vector<LinePattern>* lines = nullptr;
  WideCells keep;
  WideCells flip;

  [[nodiscard]] bool is_constant() const {
    return op == Op::kNumber || (op == Op::kPlane && keep.none());
  }
};

struct CompiledAction {
  Verb verb;
  const Node* operand;
  int index;
};

/// Here and below, a null condition always holds.
struct CompiledEffect {
  const Node* condition = nullptr;
  const Node* choice = nullptr;
  std::vector<CompiledAction> actions;
};

struct CompiledMove {
  /// How its moves are generated.
  enum class Method : std::uint8_t { kCells, kShifts, kLeaps, kSlides, kHops, kCaptures };

  const MoveRule* source = nullptr;
  std::uint32_t code = 0;  ///< of its moves, without their cells
  Motion motion = Motion::kPlace;
  Method method = Method::kCells;
  bool may_replace = false;  ///< it may land on a piece
  bool resets_idle = false;
  bool adds_or_removes = false;  ///< a piece
  bool is_refined = false;       ///< it has a choice, or `is_filtered`
  bool is_simple = false;        ///< it alone has its priority, and its moves are just its `to`

  const Node* condition = nullptr;
  const Node* movers = nullptr;
  const Node* to = nullptr;
  const Node* over = nullptr;
  const Node* counted = nullptr;
  const Node* ensured = nullptr;
  const Ways* ways = nullptr;
  const Relation* leaps = nullptr;
  std::vector<Shift> shifts;
  int least = 1;
  int most = 1;
  std::vector<CompiledEffect> effects;

  /// A superset of the cells on which a move has a choice, if the rules show one.
  const Node* choice_cells = nullptr;
  int most_choices = 0;
  bool choice_captures = false;
  /// The earlier rules that may have moves with the same notation, by their place in the program.
  std::vector<int> overlapping;
  int priority_begin = 0;  ///< the program's rules of its priority
  int priority_end = 0;
  /// If not 0, its priority is sampled by rejection, and no move has more choices than this.
  int rejection_bound = 0;

  [[nodiscard]] bool is_filtered() const { return ensured != nullptr || !overlapping.empty(); }
};

struct CompiledEnding {
  const Node* condition = nullptr;
  Ending::Result result = Ending::Result::kDraw;
  Reason reason = Reason::kRule;
  std::array<const Node*, kMaxSeats> measures{};
};

struct Program {
  Seat seat = 0;
  Seat next_seat = 0;
  bool awaits_throw = false;
  std::vector<CompiledMove> moves;  ///< by falling priority
  std::array<const CompiledMove*, kMaxMoveRules> by_rule{};
  std::vector<CompiledEnding> after_move;
  std::vector<CompiledEnding> when_stuck;
  std::vector<CompiledEnding> when_repeated;
};

/// What a cell may hold.
struct Content {
  Seat owner = kNobody;
  int kind = kAnyKind;  ///< kAnyKind if the cell is empty
};

/// A game's programs, and the facts that they share.
class CompiledRules {
 public:
  /// Throws an InputError for rules that pass a limit or contradict themselves.
  explicit CompiledRules(std::shared_ptr<const Rules> rules);
  CompiledRules(const CompiledRules&) = delete;
  CompiledRules& operator=(const CompiledRules&) = delete;

  [[nodiscard]] const Rules& source() const { return *source_; }
  [[nodiscard]] const Grid& grid() const { return source_->board.grid; }

  [[nodiscard]] int program_index(int phase, Seat seat, int thrown) const {
    return (phase * seats + seat) * programs_of_a_seat + thrown;
  }
  [[nodiscard]] int hand_index(Seat seat, int kind) const { return seat * kinds + kind; }
  /// Only a game with several kinds has these planes.
  [[nodiscard]] int kind_plane(int kind) const { return 1 + seats + kind; }
  [[nodiscard]] bool is_neutral(int kind) const { return (neutral_kinds >> kind & 1) != 0; }
  [[nodiscard]] bool is_in_plane(Content content, int plane) const;

  template <int kBits>
  [[nodiscard]] Bitboard<kBits> cells_of(const State<kBits>& state, Content content) const {
    Bitboard<kBits> cells = Bitboard<kBits>::truncated(board) - state.empty();
    if (content.owner != kNobody) {
      cells = state.planes[plane_of(content.owner)];
    }
    return kinds > 1 ? cells & state.planes[kind_plane(content.kind)] : cells;
  }

  int seats;
  int kinds;
  int planes;
  int programs_of_a_seat;
  int limit;
  unsigned neutral_kinds = 0;
  WideCells board;
  std::vector<Content> pieces;  ///< each seat's of each kind, and the neutral ones
  std::vector<Program> programs;
  std::map<std::string, std::vector<WideCells>> regions;  ///< the fixed ones, by seat
  WideState start;                                        ///< before its turn has begun

  std::size_t max_moves = 1;
  std::array<int, kMaxSeats> max_pieces{};  ///< on the board and in hand
  int throw_weights = 0;                    ///< their sum
  int seed_cells = 0;                       ///< the bits of the board, if it has seeds

  bool has_hands = false;
  bool has_scores = false;
  bool returns_captures = false;  ///< to some hand
  bool captures_are_final = false;
  bool has_repetition = false;
  bool has_extra_turns = false;
  // Whether these counters affect the game.
  bool uses_moves = false;
  bool uses_idle = false;
  bool uses_last = false;

  Geometry geometry;
  std::deque<Node> nodes;

 private:
  std::shared_ptr<const Rules> source_;
};

}  // namespace ludolab::composed
