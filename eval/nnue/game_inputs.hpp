#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <string>

#include "ludolab/eval/linear/linear_evaluator.hpp"
#include "ludolab/eval/nnue/feature_inputs.hpp"

namespace ludolab {

/// The inputs of a game that declares none: only its hand-made features.
template <Game G>
class OnlyFeatures {
 public:
  static constexpr bool kWithFeatures = true;

  explicit OnlyFeatures(const G& game) : game_(game) {}

  [[nodiscard]] InputLayout layout() const { return {"hand-made features", game_.seats()}; }
  [[nodiscard]] Seat write(const StateOf<G>& state, InputBits /*bits*/) const {
    return game_.to_move(state);
  }

 private:
  const G& game_;
};

template <class F, class G>
struct DeclaredInputs {
  using Type = OnlyFeatures<G>;
};

template <class F, class G>
  requires requires { typename F::Inputs; }
struct DeclaredInputs<F, G> {
  static_assert(DeclaresInputs<F, G>);
  using Type = typename F::Inputs;
};

/// All of a game's network inputs: those that it declares, and then its hand-made features if it
/// asks for them.
template <Game G, FeatureSet<G> F>
class GameInputs {
  using Declared = typename DeclaredInputs<F, G>::Type;
  using Writer = FeatureInputs::Writer<G, F>;

 public:
  GameInputs(const G& game, const F& features)
      : game_(game), features_(features), declared_(game) {}

  /// The layout is made on first use, since most commands need none.
  [[nodiscard]] const InputLayout& layout() const {
    std::call_once(made_, [this] {
      layout_ = declared_.layout();
      if constexpr (Declared::kWithFeatures) {
        feature_inputs_.emplace(weight_layout_of<G>(features_), *layout_);
      }
    });
    return *layout_;
  }

  /// Sets a position's bits, and returns whose turn it is. `layout` must have been called.
  [[nodiscard]] Seat write(const StateOf<G>& state, InputBits bits) const {
    if constexpr (Declared::kWithFeatures) {
      const auto& of_state = features_at(features_, state);
      const Writer writer{*feature_inputs_, features_, of_state, bits};
      const auto ignore = [](std::size_t /*index*/, auto /*amount*/) {};
      for (Seat seat = 0; seat < game_.seats(); ++seat) {
        writer.emit(state, seat, ignore);
        writer.look_up(state, seat, ignore);
      }
    }
    return declared_.write(state, bits);
  }

  /// The same, and also sets `strengths` by a network's linear part, if it has one.
  [[nodiscard]] Seat write_and_evaluate(const StateOf<G>& state, InputBits bits,
                                        std::span<const double> linear,
                                        SeatValues& strengths) const {
    if (linear.empty()) {
      return write(state, bits);
    }
    if constexpr (Declared::kWithFeatures) {
      // Plain weights look up no tables, and would leave their bits unset.
      if (!HasTables<F, G> || !weight_layout_of<G>(features_).is_plain(linear)) {
        const auto& of_state = features_at(features_, state);
        const Writer writer{*feature_inputs_, features_, of_state, bits};
        strengths = LinearEvaluator<G, Writer>(game_, writer, linear).value(state);
        return declared_.write(state, bits);
      }
    }
    strengths = LinearEvaluator<G, F>(game_, features_, linear).value(state);
    return write(state, bits);
  }

 private:
  const G& game_;
  const F& features_;
  Declared declared_;
  mutable std::once_flag made_;
  mutable std::optional<InputLayout> layout_;
  mutable std::optional<FeatureInputs> feature_inputs_;
};

}  // namespace ludolab
