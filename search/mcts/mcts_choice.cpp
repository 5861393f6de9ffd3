#include "ludolab/search/mcts/mcts_choice.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "ludolab/search/mcts/mcts_solver.hpp"

namespace ludolab {
namespace {

/// A child's statistics as they were at one moment.
struct VisitedChild {
  const MctsNode* node;
  Proof proof;
  std::uint32_t visits;
  double mean;
  /// The proof's rank among its siblings. It is neutral if there is none or if, with the parent
  /// unproven, it is neither a win nor a loss.
  std::pair<double, int> preference = {0.5, 0};

  /// The final choice goes by proofs, then by visits, and then by the mean result.
  [[nodiscard]] auto rank() const { return std::tuple(preference, visits, mean); }
};

std::vector<VisitedChild> visited_children(MctsTree& tree, const MctsNode& node, bool is_proven,
                                           Seat mover, int seats) {
  std::vector<VisitedChild> children;
  for (MctsNode* child = tree.first_child(node); child != nullptr;
       child = tree.next_sibling(*child)) {
    VisitedChild visited{child, child->proof.load(), child->visits.load(), child->mean()};
    if (visited.proof.holds && mover != kChance) {
      const auto preference = proof_preference(visited.proof, mover, seats);
      if (is_proven || preference.first == 0 || preference.first == 1) {
        visited.preference = preference;
      }
    }
    if (visited.visits > 0 || visited.proof.holds) {
      children.push_back(visited);
    }
  }
  return children;
}

/// The principal variation from `first`, whose move is played in `state`.
std::vector<AnyMove> principal_variation(MctsTree& tree, const AnyGame& game, const MctsNode& first,
                                         AnyState state) {
  std::vector<AnyMove> line;
  for (const MctsNode* node = &first; node != nullptr;) {
    game.play(state, line.emplace_back(node->move));
    const auto children =
        visited_children(tree, *node, node->proven(), game.to_move(state), game.seats());
    const auto best = std::ranges::max_element(children, {}, &VisitedChild::rank);
    node = best == children.end() ? nullptr : best->node;
  }
  return line;
}

}  // namespace

Choice<AnyMove> choice_from(MctsTree& tree, const AnyGame& game, const Turn<AnyGame>& turn) {
  const Seat mover = game.to_move(turn.state);
  const bool proven = tree.root().proven();
  std::vector<VisitedChild> moves =
      visited_children(tree, tree.root(), proven, mover, game.seats());
  Choice<AnyMove> choice;
  const auto end =
      moves.begin() + std::min<std::ptrdiff_t>(std::max(turn.lines, 1), std::ssize(moves));
  for (auto next = moves.begin(); next != end; ++next) {
    std::swap(*next, *std::ranges::max_element(next, moves.end(), {}, &VisitedChild::rank));
    const Proof proof = next->proof;
    const double score = proof.holds ? proof.outcome().share(mover, game.seats()) : next->mean;
    // A proof of the best move so far holds for the position only if no other can be better.
    const bool exact = proof.holds && (next != moves.begin() || proven || score == 1);
    const bool decided = exact && !proof.outcome().is_draw() && !game.has_chance();
    choice.lines.push_back({score, principal_variation(tree, game, *next->node, turn.state),
                            decided ? std::optional(proof.plies + 1) : std::nullopt, exact});
  }
  choice.move = moves.front().node->move;
  choice.score = choice.lines.front().score;
  choice.proven = choice.lines.front().proven;
  for (const VisitedChild& move : moves) {
    choice.visits.emplace_back(move.node->move, move.visits);
  }
  return choice;
}

}  // namespace ludolab
