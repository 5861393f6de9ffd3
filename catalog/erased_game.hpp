#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/core/perft.hpp"
#include "ludolab/core/playout.hpp"
#include "ludolab/eval/any_features.hpp"
#include "ludolab/eval/model_evaluator.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {

/// Wraps a game and its features in the type-erased interfaces.
template <HasNotation G, FeatureSet<G> F>
class ErasedGame final : public AnyGame, public AnyFeatures {
  using Own = StateOf<G>;

 public:
  [[gnu::cold]] explicit ErasedGame(G game)
      : game_(std::move(game)), features_(game_), inputs_(game_, features_) {}
  ErasedGame(const ErasedGame&) = delete;
  ErasedGame& operator=(const ErasedGame&) = delete;
  ~ErasedGame() override = default;

  [[nodiscard]] const G& game() const { return game_; }

  // The search kernels use these to recover the concrete game and evaluator from the erased ones.
  static const G& of(const AnyGame& game) { return static_cast<const ErasedGame&>(game).game_; }
  static ModelEvaluator<G, F>& of(AnyEvaluator& evaluator) {
    return static_cast<ErasedEvaluator&>(evaluator).typed();
  }

  [[nodiscard]] int seats() const override { return game_.seats(); }
  [[nodiscard]] bool has_chance() const override { return ludolab::has_chance(game_); }
  [[nodiscard]] std::size_t max_moves() const override { return game_.max_moves(); }
  [[nodiscard]] State start() const override { return AnyState::holding(game_.start()); }
  [[nodiscard]] Seat to_move(const State& state) const override {
    return game_.to_move(state.as<Own>());
  }
  Move* moves(const State& state, Move* out) const override {
    return std::ranges::transform(own_moves(state), out, encode<MoveOf<G>>).out;
  }
  [[nodiscard]] int chance_weight(const State& state, Move outcome) const override {
    return ludolab::chance_weight(game_, state.as<Own>(), own(outcome));
  }
  [[nodiscard]] Move draw_move(const State& state, Random& random) const override {
    if constexpr (DrawsMoves<G>) {
      return encode(game_.draw_move(state.as<Own>(), random));
    } else {
      return encode(draw_among(game_, state.as<Own>(), own_moves(state), random));
    }
  }

  void play(State& state, Move move) const override { game_.play(state.as<Own>(), own(move)); }
  [[nodiscard]] Outcome outcome(const State& state) const override {
    return game_.outcome(state.as<Own>());
  }
  [[nodiscard]] std::uint64_t hash(const State& state) const override {
    return game_.hash(state.as<Own>());
  }

  Move* captures([[maybe_unused]] const State& state, Move* out) const override {
    if constexpr (HasCaptures<G>) {
      MoveOf<G>* const first = buffer();
      out = std::transform(first, game_.captures(state.as<Own>(), first), out, encode<MoveOf<G>>);
    }
    return out;
  }
  [[nodiscard]] bool in_check(const State& state) const override {
    return is_in_check(game_, state.as<Own>());
  }
  [[nodiscard]] bool is_recapture([[maybe_unused]] const State& state,
                                  [[maybe_unused]] Move move) const override {
    if constexpr (KnowsRecaptures<G>) {
      return game_.is_recapture(state.as<Own>(), own(move));
    }
    return false;
  }

  [[nodiscard]] std::uint64_t repetition_key([[maybe_unused]] const State& state) const override {
    if constexpr (JudgesRepetition<G>) {
      return game_.repetition_key(state.as<Own>());
    }
    return 0;
  }
  [[nodiscard]] int reversible_plies([[maybe_unused]] const State& state) const override {
    if constexpr (JudgesRepetition<G>) {
      return game_.reversible_plies(state.as<Own>());
    }
    return 0;
  }
  [[nodiscard]] Outcome judge_cycle([[maybe_unused]] const State& state,
                                    [[maybe_unused]] std::span<const Move> cycle) const override {
    if constexpr (JudgesRepetition<G>) {
      return game_.judge_cycle(state.as<Own>(), decoded(cycle));
    }
    return {};
  }
  [[nodiscard]] bool can_repeat([[maybe_unused]] const State& state,
                                [[maybe_unused]] std::span<const Move> cycle) const override {
    if constexpr (ChecksCycles<G>) {
      return game_.can_repeat(state.as<Own>(), decoded(cycle));
    }
    return true;
  }
  [[nodiscard]] std::uint64_t hash_within(const State& state,
                                          [[maybe_unused]] int plies) const override {
    if constexpr (HashesWithin<G>) {
      return game_.hash_within(state.as<Own>(), plies);
    }
    return hash(state);
  }

  [[nodiscard]] std::uint64_t layout(const State& state, Seat seat) const override {
    return layout_of(game_, state.as<Own>(), seat);
  }
  bool skip_turn(State& state) const override { return ludolab::skip_turn(game_, state.as<Own>()); }

  [[nodiscard]] int shortest_cycle() const override { return ludolab::shortest_cycle(game_); }
  [[nodiscard]] bool has_captures() const override { return HasCaptures<G>; }
  [[nodiscard]] bool knows_recaptures() const override { return KnowsRecaptures<G>; }
  [[nodiscard]] bool has_static_exchange() const override { return HasStaticExchange<G>; }
  [[nodiscard]] bool skips_turns() const override { return SkipsTurns<G>; }

  [[nodiscard]] bool has_secrets() const override { return ludolab::has_secrets(game_); }
  [[nodiscard]] State view(const State& state, Seat seat) const override {
    return AnyState::holding(view_of(game_, state.as<Own>(), seat));
  }
  [[nodiscard]] Move view_move([[maybe_unused]] const State& state, Move move,
                               [[maybe_unused]] Seat seat) const override {
    if constexpr (HasSecrets<G>) {
      return encode(game_.view_move(state.as<Own>(), own(move), seat));
    }
    return move;
  }
  [[nodiscard]] State sample(const State& view, Random& random) const override {
    return AnyState::holding(sample_of(game_, view.as<Own>(), random));
  }

  [[nodiscard]] std::string move_text(Move move) const override {
    return game_.move_text(own(move));
  }
  [[nodiscard]] std::optional<Move> parse_move(const State& state,
                                               std::string_view text) const override {
    const auto legal = own_moves(state);
    auto found = legal.end();
    if constexpr (ParsesMoves<G>) {
      if (const auto move = game_.parse_move(state.as<Own>(), text)) {
        found = std::ranges::find(legal, *move);
      }
    } else {
      found = std::ranges::find_if(
          legal, [&](MoveOf<G> move) { return equal_ignoring_case(game_.move_text(move), text); });
    }
    return found == legal.end() ? hidden_move(state, legal, text) : std::optional(encode(*found));
  }
  [[nodiscard]] std::vector<Move> readings([[maybe_unused]] const State& state,
                                           [[maybe_unused]] std::string_view text) const override {
    std::vector<Move> moves;
    if constexpr (HasShorthands<G>) {
      for (const MoveOf<G> move : game_.readings(state.as<Own>(), text)) {
        moves.push_back(encode(move));
      }
    }
    return moves;
  }
  [[nodiscard]] std::string from_other_coordinates(std::string_view text) const override {
    if constexpr (HasOtherCoordinates<G>) {
      return game_.from_other_coordinates(text);
    } else {
      return std::string(text);
    }
  }
  [[nodiscard]] std::string position_text(const State& state) const override {
    return game_.position_text(state.as<Own>());
  }
  [[nodiscard]] State parse_position(std::string_view text) const override {
    return AnyState::holding(game_.parse_position(text));
  }
  [[nodiscard]] std::string diagram(const State& state) const override {
    return game_.diagram(state.as<Own>());
  }

  [[nodiscard]] Scenery scenery() const override {
    if constexpr (HasPicture<G>) {
      return game_.scenery();
    }
    return {};
  }

  [[nodiscard]] std::vector<Token> tokens([[maybe_unused]] const State& state) const override {
    if constexpr (HasPicture<G>) {
      return game_.tokens(state.as<Own>());
    }
    return {};
  }

  [[nodiscard]] std::string standing([[maybe_unused]] const State& state) const override {
    if constexpr (HasStanding<G>) {
      return game_.standing(state.as<Own>());
    }
    return {};
  }

  [[nodiscard]] std::uint64_t perft(const State& state, int depth, LastPly last) const override {
    return Perft<G>::count(game_, state.as<Own>(), depth, last);
  }
  std::uint64_t play_out(const State& state, int games, Random& random) const override {
    RandomPlay<G> play(game_);
    std::uint64_t plies = 0;
    std::array<Own, PlaysOutTogether<G> ? 16 : 1> copies;
    for (std::size_t left = games; left > 0; left -= std::min(left, copies.size())) {
      copies.fill(state.as<Own>());
      plies += play.play_out(std::span(copies).first(std::min(left, copies.size())), random);
    }
    return plies;
  }

  [[nodiscard]] std::span<const Feature> declared() const override { return features_.declared(); }
  void accumulate(const AnyState& state, Seat seat, double factor,
                  std::span<double> sums) const override {
    features_.emit(state.as<Own>(), seat,
                   [&](std::size_t index, double value) { sums[index] += factor * value; });
  }
  [[nodiscard]] WeightLayout weight_layout() const override {
    return weight_layout_of<G>(features_);
  }
  [[nodiscard]] double progress(const AnyState& state) const override {
    return progress_of<G>(features_, state.as<Own>());
  }

  void append_entries([[maybe_unused]] const AnyState& state, [[maybe_unused]] Seat seat,
                      [[maybe_unused]] std::vector<EntryCount>& entries) const override {
    if constexpr (HasTables<F, G>) {
      features_.look_up(state.as<Own>(), seat, [&](std::size_t entry, int times) {
        if (times != 0) {
          entries.push_back({static_cast<std::uint32_t>(entry), times});
        }
      });
    }
  }

  [[nodiscard]] TableShape shape_of([[maybe_unused]] const FeatureTable& table) const override {
    if constexpr (requires { features_.shape_of(table); }) {
      return features_.shape_of(table);
    } else {
      return {};
    }
  }

  [[nodiscard]] const InputLayout& input_layout() const override { return inputs_.layout(); }
  [[nodiscard]] Seat write_inputs(const AnyState& state, InputBits bits) const override {
    return inputs_.write(state.as<Own>(), bits);
  }

  [[nodiscard]] std::unique_ptr<AnyEvaluator> evaluator(SharedWeights weights) const override {
    return std::make_unique<ErasedEvaluator>(
        ModelEvaluator<G, F>(game_, features_, inputs_, std::move(weights)));
  }

 private:
  class ErasedEvaluator final : public AnyEvaluator {
   public:
    explicit ErasedEvaluator(ModelEvaluator<G, F> typed) : typed_(std::move(typed)) {}

    ModelEvaluator<G, F>& typed() { return typed_; }

    [[nodiscard]] std::unique_ptr<AnyEvaluator> clone() const override {
      return std::make_unique<ErasedEvaluator>(typed_);
    }
    void reset(const AnyState& state) override { typed_.reset(state.as<Own>()); }
    void push(const AnyState& from, AnyMove move, const AnyState& to) override {
      typed_.push(from.as<Own>(), own(move), to.as<Own>());
    }
    void pop() override { typed_.pop(); }
    SeatValues value(const AnyState& state) override { return typed_.value(state.as<Own>()); }
    [[nodiscard]] int prior(const AnyState& state, AnyMove move) const override {
      return typed_.prior(state.as<Own>(), own(move));
    }
    [[nodiscard]] double progress(const AnyState& state) const override {
      return typed_.progress(state.as<Own>());
    }

   private:
    ModelEvaluator<G, F> typed_;
  };

  static MoveOf<G> own(Move move) { return decode<MoveOf<G>>(move); }
  static std::vector<MoveOf<G>> decoded(std::span<const Move> moves) {
    std::vector<MoveOf<G>> typed(moves.size());
    std::ranges::transform(moves, typed.begin(), own);
    return typed;
  }

  [[nodiscard]] std::optional<Move> hidden_move(const State& state,
                                                std::span<const MoveOf<G>> legal,
                                                std::string_view text) const {
    for (const MoveOf<G> move : legal.first(has_secrets() ? legal.size() : 0)) {
      if (const Move seen = view_move(state, encode(move), kNobody);
          seen != encode(move) && equal_ignoring_case(move_text(seen), text)) {
        return seen;
      }
    }
    return std::nullopt;
  }

  /// Returns a thread-local move buffer, which is valid until this thread's next call.
  [[nodiscard]] MoveOf<G>* buffer() const {
    thread_local std::vector<MoveOf<G>> moves;
    moves.resize(std::max<std::size_t>(moves.size(), game_.max_moves()));
    return moves.data();
  }

  [[nodiscard]] std::span<const MoveOf<G>> own_moves(const State& state) const {
    MoveOf<G>* const first = buffer();
    return {first, game_.moves(state.as<Own>(), first)};
  }

  G game_;
  F features_;
  GameInputs<G, F> inputs_;
};

}  // namespace ludolab
