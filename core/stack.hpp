#pragma once

#include <cassert>
#include <cstddef>
#include <memory>
#include <span>

#include "ludolab/core/game.hpp"

namespace ludolab {

/// A stack allocator for the lists of a search's nested calls. Pages that no call reaches are never
/// touched, so a generous capacity costs nothing.
template <class T>
class Stack {
 public:
  /// A list on top of the stack, given back when it goes out of scope.
  class Frame : public std::span<T> {
   public:
    Frame(Stack& stack, std::size_t count) : std::span<T>(stack.top_, count), stack_(stack) {
      stack_.top_ += count;
      assert(stack_.top_ <= stack_.items_.get() + stack_.capacity_);
    }
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() { stack_.top_ = this->data(); }

   private:
    Stack& stack_;
  };

  explicit Stack(std::size_t capacity)
      : items_(std::make_unique_for_overwrite<Items>(capacity)),
        capacity_(capacity),
        top_(items_.get()) {}

  [[nodiscard]] Frame take(std::size_t count) { return {*this, count}; }

  /// Where the next frame will begin, for a list that is written before its length is known.
  [[nodiscard]] T* top() { return top_; }

 private:
  using Items = T[];  // NOLINT(*-avoid-c-arrays): a vector would touch every page

  std::unique_ptr<Items> items_;
  std::size_t capacity_;
  T* top_;
};

/// Lists legal moves without allocating, for up to `lists` positions at a time.
template <Game G>
class MoveStack {
 public:
  using List = typename Stack<MoveOf<G>>::Frame;

  explicit MoveStack(const G& game, std::size_t lists = 1)
      : game_(game), stack_(lists * game.max_moves()) {}

  [[nodiscard]] List legal(const StateOf<G>& state) {
    MoveOf<G>* const first = stack_.top();
    return stack_.take(static_cast<std::size_t>(game_.moves(state, first) - first));
  }

  [[nodiscard]] std::size_t count(const StateOf<G>& state) {
    if constexpr (CountsMoves<G>) {
      return game_.count_moves(state);
    } else {
      return legal(state).size();
    }
  }

  [[nodiscard]] List captures(const StateOf<G>& state) {
    MoveOf<G>* const first = stack_.top();
    return stack_.take(static_cast<std::size_t>(game_.captures(state, first) - first));
  }

 private:
  const G& game_;
  Stack<MoveOf<G>> stack_;
};

}  // namespace ludolab
