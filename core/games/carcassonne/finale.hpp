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
#include "ludolab/core/games/carcassonne/map.hpp"

namespace ludolab::carcassonne {

inline constexpr int kMostMeeples = 7;
inline constexpr int kPlebColours = 3;

inline constexpr int kPlebsOfAColour = 7;
inline constexpr std::string_view kPlebLetters = "gyk";

/// Plebs, counted by colour.
struct Train {
  std::array<std::uint8_t, kPlebColours> plebs{};

  [[nodiscard]] int length() const { return plebs[0] + plebs[1] + plebs[2]; }
  [[nodiscard]] int colours() const {
    return (plebs[0] > 0 ? 1 : 0) + (plebs[1] > 0 ? 1 : 0) + (plebs[2] > 0 ? 1 : 0);
  }
  /// Orders trains in a conflict: by their number of colours, and then by their length.
  [[nodiscard]] int strength() const { return 32 * colours() + length(); }
  [[nodiscard]] int score() const { return length() + colours(); }

  [[nodiscard]] std::string letters() const {
    std::string text;
    for (int colour = 0; colour < kPlebColours; ++colour) {
      text.append(plebs[colour], kPlebLetters[colour]);
    }
    return text;
  }

  Train& operator+=(Train other) {
    for (int colour = 0; colour < kPlebColours; ++colour) {
      plebs[colour] += other.plebs[colour];
    }
    return *this;
  }
};

struct Meeple {
  enum class Status : std::uint8_t { kAbsent, kInPlay, kSafe };

  Status status = Status::kAbsent;
  std::uint8_t place = 0;
  Train train;
  std::array<std::uint8_t, 3> padding{};  ///< makes a whole word to hash

  [[nodiscard]] bool in_play() const { return status == Status::kInPlay; }
};

struct Rules {
  int meeples = kMostMeeples;
  int limit = 100;  ///< moves of each seat
  Seat first_to_step = 0;
  bool chance_scatters = true;
  bool starts_anywhere = false;
  bool safe_alone = false;
  bool attacker_wins_ties = true;
};

/// The Carcassonne finale: see docs/games/carcassonne-finale.md.
class Finale {
 public:
  struct State {
    std::array<Places, kPlebColours> plebs{};
    Places free_cities;
    std::array<std::array<Meeple, kMostMeeples>, 2> meeples{};
    int ply = 0;  ///< includes the plies that place meeples and plebs
    bool is_over = false;

    [[nodiscard]] Places all_plebs() const { return plebs[0] | plebs[1] | plebs[2]; }
    [[nodiscard]] Train saved(Seat seat) const {
      Train all;
      for (const Meeple& meeple : meeples[seat]) {
        all += meeple.status == Meeple::Status::kSafe ? meeple.train : Train();
      }
      return all;
    }
  };

  struct Move {
    enum class Kind : std::uint8_t { kPlace, kStep, kPass };

    Kind kind;
    std::uint8_t from;
    std::uint8_t to;

    static Move of(Kind kind, int from = 0, int to = 0) {
      return {kind, static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to)};
    }
    friend bool operator==(Move, Move) = default;
  };

  Finale(Map map, const Rules& rules)
      : map_(std::move(map)),
        rules_(rules),
        plebs_(std::min(kPlebColours * kPlebsOfAColour, map_.ground().count())) {}

  [[nodiscard]] const Map& map() const { return map_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] int plebs() const { return plebs_; }
  // Chance scatters the plebs before the meeples are placed, so that the seats can see them when
  // they choose their cities.
  [[nodiscard]] int first_meeple_ply() const { return has_chance() ? plebs_ : 0; }
  [[nodiscard]] int first_pleb_ply() const { return has_chance() ? 0 : 2 * rules_.meeples; }
  [[nodiscard]] int first_step_ply() const { return 2 * rules_.meeples + plebs_; }
  [[nodiscard]] bool places_a_pleb(const State& state) const {
    return state.ply >= first_pleb_ply() && state.ply < first_pleb_ply() + plebs_;
  }
  [[nodiscard]] int last_ply() const { return first_step_ply() + 2 * rules_.limit; }

  static int seats() { return 2; }
  [[nodiscard]] bool has_chance() const { return rules_.chance_scatters; }
  static int chance_weight(const State& /*state*/, Move /*outcome*/) { return 1; }
  [[nodiscard]] std::size_t max_moves() const { return kMostMeeples * map_.places().size(); }
  [[nodiscard]] State start() const { return {.free_cities = map_.cities()}; }

  [[nodiscard]] Seat to_move(const State& state) const {
    if (state.is_over) {
      return kNobody;
    }
    if (state.ply >= first_step_ply()) {
      return (state.ply - first_step_ply() + rules_.first_to_step) & 1;
    }
    return state.ply < first_meeple_ply() ? kChance : (state.ply - first_meeple_ply()) & 1;
  }

  Move* moves(const State& state, Move* out) const {
    Move* const first = out;
    if (state.ply < first_step_ply()) {
      (places_a_pleb(state) ? map_.ground() - state.all_plebs() : starting_cities(state))
          .for_each([&](int place) { *out++ = Move::of(Move::Kind::kPlace, 0, place); });
    } else if (!state.is_over) {
      out = steps(state, out);
      if (out == first) {
        *out++ = Move::of(Move::Kind::kPass);
      }
    }
    return out;
  }

  void play(State& state, Move move) const {
    if (move.kind == Move::Kind::kStep) {
      step(state, move);
    } else if (places_a_pleb(state)) {
      state.plebs[(state.ply - first_pleb_ply()) % kPlebColours] |= Places::of(move.to);
    } else if (move.kind == Move::Kind::kPlace) {
      const int placed = state.ply - first_meeple_ply();
      state.meeples[placed & 1][placed / 2] = {Meeple::Status::kInPlay, move.to};
    }
    ++state.ply;
    state.is_over = !ending(state).empty();
  }

  [[nodiscard]] Outcome outcome(const State& state) const {
    const int lead = state.saved(0).score() - state.saved(1).score();
    return lead == 0 ? Outcome::draw(ending(state)) : Outcome::win(lead > 0 ? 0 : 1, ending(state));
  }

  /// The hash is a sum, since the order of a seat's meeples does not matter.
  static std::uint64_t layout(const State& state, Seat seat) {
    std::uint64_t sum = 0;
    for (const Meeple& meeple : state.meeples[seat]) {
      sum += combine(seat, std::bit_cast<std::uint64_t>(meeple));
    }
    return sum;
  }

  static std::uint64_t hash(const State& state) {
    std::uint64_t sum = mix(state.ply) + layout(state, 0) + layout(state, 1);
    for (int colour = 0; colour < kPlebColours; ++colour) {
      for (int word = 0; word < kMostPlaces / 64; ++word) {
        sum += mix(state.plebs[colour].word(word) ^ mix(1 + colour + kPlebColours * word));
      }
    }
    return sum;
  }

  /// Returns the meeple in play at a place, or null. A city may hold several, which are all alike.
  template <class Meeples>
  static auto* meeple_at(Meeples& meeples, int place) {
    const auto found = std::ranges::find_if(
        meeples, [&](const Meeple& meeple) { return meeple.in_play() && meeple.place == place; });
    return found == meeples.end() ? nullptr : &*found;
  }

  [[nodiscard]] bool beats(const Meeple& attacker, const Meeple& defender) const {
    return attacker.train.strength() + (rules_.attacker_wins_ties ? 1 : 0) >
           defender.train.strength();
  }

  [[nodiscard]] std::string move_text(Move move) const;
  [[nodiscard]] std::string position_text(const State& state) const;
  [[nodiscard]] State parse_position(std::string_view text) const;

  [[nodiscard]] std::string diagram(const State& state) const;
  static std::string standing(const State& state);
  [[nodiscard]] Scenery scenery() const;
  static std::vector<Token> tokens(const State& state);

 private:
  [[nodiscard]] Places starting_cities(const State& state) const {
    if (rules_.starts_anywhere) {
      return map_.cities();
    }
    // Every city gets a meeple before any gets another.
    Places open = map_.cities();
    const int placed = state.ply - first_meeple_ply();
    const int fewest = placed / open.count();
    std::array<std::uint8_t, kMostPlaces> waiting{};
    for (int index = 0; index < placed; ++index) {
      const int city = state.meeples[index & 1][index / 2].place;
      open -= ++waiting[city] > fewest ? Places::of(city) : Places();
    }
    return open;
  }

  Move* steps(const State& state, Move* out) const {
    const auto& own = state.meeples[to_move(state)];
    Places held;
    for (const Meeple& meeple : own) {
      held |= meeple.in_play() ? Places::of(meeple.place) : Places();
    }
    const Places barred = (held | map_.cities()) - state.free_cities;
    Places done;
    for (const Meeple& meeple : own) {
      if (meeple.in_play() && !done.has(meeple.place)) {
        done |= Places::of(meeple.place);
        const bool may_rest = rules_.safe_alone || meeple.train.length() > 0;
        (map_.places()[meeple.place].neighbours - (may_rest ? barred : barred | map_.cities()))
            .for_each([&](int to) { *out++ = Move::of(Move::Kind::kStep, meeple.place, to); });
      }
    }
    return out;
  }

  void step(State& state, Move move) const {
    const Seat seat = to_move(state);
    Meeple& mover = *meeple_at(state.meeples[seat], move.from);
    mover.place = move.to;
    if (map_.cities().has(move.to)) {
      mover.status = Meeple::Status::kSafe;
      state.free_cities -= Places::of(move.to);
    } else if (Meeple* const enemy = meeple_at(state.meeples[1 - seat], move.to)) {
      const auto [winner, loser] =
          beats(mover, *enemy) ? std::pair(&mover, enemy) : std::pair(enemy, &mover);
      winner->train += std::exchange(*loser, {}).train;
    } else {
      for (int colour = 0; colour < kPlebColours; ++colour) {
        mover.train.plebs[colour] += state.plebs[colour].has(move.to) ? 1 : 0;
        state.plebs[colour] -= Places::of(move.to);
      }
    }
  }

  /// Returns why the game is over, or an empty string if it is not.
  [[nodiscard]] std::string_view ending(const State& state) const {
    if (state.ply < first_step_ply()) {
      return {};
    }
    bool has_plebs = state.all_plebs().any();
    for (const auto& meeples : state.meeples) {
      if (std::ranges::none_of(meeples, &Meeple::in_play)) {
        return "no meeple in play";
      }
      has_plebs = has_plebs || std::ranges::any_of(meeples, [](const Meeple& meeple) {
                    return meeple.in_play() && meeple.train.length() > 0;
                  });
    }
    if (state.free_cities.none()) {
      return "no free city";
    }
    if (!has_plebs) {
      return "no pleb left";
    }
    return state.ply == last_ply() ? "move limit" : "";
  }

  void check_set_up(State& state) const;

  Map map_;
  Rules rules_;
  int plebs_;
};

}  // namespace ludolab::carcassonne
