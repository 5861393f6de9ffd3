#pragma once

#include <mutex>
#include <optional>
#include <string>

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

 public:
  GameInputs(const G& game, const F& features) : features_(features), declared_(game) {}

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
      for (Seat seat = 0; seat < layout_->seats(); ++seat) {
        feature_inputs_->write<G>(features_, state, seat, bits);
      }
    }
    return declared_.write(state, bits);
  }

 private:
  const F& features_;
  Declared declared_;
  mutable std::once_flag made_;
  mutable std::optional<InputLayout> layout_;
  mutable std::optional<FeatureInputs> feature_inputs_;
};

}  // namespace ludolab
