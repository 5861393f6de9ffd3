#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ludolab/core/game.hpp"

namespace ludolab {

/// A position as planes of bits, such as a bitboard for each kind of piece. All bits start as 0.
class InputBits {
 public:
  explicit InputBits(std::span<std::uint64_t> words) : words_(words) {}

  void set(std::size_t bit) { words_[bit / 64] |= std::uint64_t{1} << (bit % 64); }
  /// Writes the 64 bits from `64 * word` on.
  void set_word(std::size_t word, std::uint64_t bits) { words_[word] = bits; }

 private:
  std::span<std::uint64_t> words_;
};

/// How a position's bits become a network's sparse inputs. Each seat sees them from its own
/// perspective, so that all seats share the same weights.
class InputLayout {
 public:
  static constexpr std::uint32_t kUnseen = UINT32_MAX;

  /// Says what a bit means to a seat, if anything. Equal numbers share an input.
  using Meaning = std::function<std::optional<std::int64_t>(Seat seat, int bit)>;

  /// `board` describes all that a network depends on. One whose description differs is refused.
  InputLayout(std::string board, int seats);

  /// Appends bits, from the start of the next word. `meaning` counts them from 0. Their inputs come
  /// after the earlier ones, in the order of their meanings.
  void add_bits(int count, const Meaning& meaning);
  /// Adds a symmetry of the game, as the image of each bit so far. It leaves later bits in place.
  void add_symmetry(const std::function<int(int bit)>& image);

  [[nodiscard]] const std::string& board() const { return board_; }
  [[nodiscard]] int seats() const { return static_cast<int>(perspectives_.size()); }
  [[nodiscard]] std::size_t words() const { return symmetries_.front().size() / 64; }
  [[nodiscard]] std::size_t inputs() const { return inputs_; }

  /// By bit, the seat's input or `kUnseen`.
  [[nodiscard]] std::span<const std::uint32_t> perspective(Seat seat) const {
    return perspectives_[seat];
  }
  /// By bit, its image under each symmetry. The first is the identity.
  [[nodiscard]] const std::vector<std::vector<std::uint32_t>>& symmetries() const {
    return symmetries_;
  }

  /// Appends a seat's active inputs in the image of a position under one of the symmetries.
  void append_inputs(std::span<const std::uint64_t> words, Seat seat, std::size_t symmetry,
                     std::vector<std::uint32_t>& inputs) const;

 private:
  std::string board_;
  std::size_t inputs_ = 0;
  std::vector<std::vector<std::uint32_t>> perspectives_;
  std::vector<std::vector<std::uint32_t>> symmetries_{1};
};

/// Optional: a game's features name the class of its network inputs as `Inputs`. `write` sets a
/// position's bits, and returns the seat whose turn it is, also while chance moves for that seat.
/// With `kWithFeatures`, the hand-made features are inputs too.
template <class F, class G>
concept DeclaresInputs =
    std::constructible_from<typename F::Inputs, const G&> &&
    requires(const typename F::Inputs& inputs, const StateOf<G>& state, InputBits bits) {
      { F::Inputs::kWithFeatures } -> std::convertible_to<bool>;
      { inputs.layout() } -> std::same_as<InputLayout>;
      { inputs.write(state, bits) } -> std::same_as<Seat>;
    };

}  // namespace ludolab
