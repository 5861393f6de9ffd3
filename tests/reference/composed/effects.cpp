#include <algorithm>
#include <utility>

#include "reference/composed/moves.hpp"
#include "reference/composed/view.hpp"

namespace ludolab::reference::language {
namespace {

using composed::Motion;
using composed::Verb;

/// Carries out a move on a scene.
class Performance {
 public:
  Performance(const Geometry& board, Scene& scene, const Play& play)
      : board_(board), scene_(scene), play_(play), view_(board, scene, scene.seat) {}

  /// Stops at a choice that the move has not made, and returns the cells to choose from.
  Cells run() {
    move();
    for (const composed::Effect* effect : board_.rules().effects_after(*play_.rule)) {
      if (!view_.holds(effect->condition)) {
        continue;
      }
      if (effect->choice) {
        const Cells choices = view_.cells(*effect->choice);
        if (choices.none()) {
          continue;
        }
        if (play_.chosen == kNoCell) {
          return choices;
        }
        scene_.deed.chosen = play_.chosen;
      }
      for (const composed::Action& action : effect->actions) {
        act(action);
      }
    }
    return {};
  }

 private:
  void move() {
    scene_.deed = {.from = play_.from, .to = play_.to};
    const composed::MoveRule& rule = *play_.rule;
    if (rule.motion == Motion::kPlace) {
      if (!board_.rules().kinds[rule.kind].hand.empty()) {
        --scene_.hands[scene_.seat][rule.kind];
      }
      land(new_piece(rule.kind));
    } else if (rule.motion == Motion::kRemove) {
      scene_.pieces[play_.to].reset();
    } else if (rule.motion == Motion::kSow) {
      sow(view_.directions(*rule.directions).front(), rule.skips);
    } else if (rule.motion != Motion::kPass) {
      const Piece piece = *std::exchange(scene_.pieces[play_.from], std::nullopt);
      for (const int cell : board_.members(play_.hopped)) {
        capture_piece(cell);
      }
      land(piece);
    }
  }

  void land(Piece piece) {
    capture_piece(play_.to);
    scene_.pieces[play_.to] = piece;
  }

  void sow(const Direction& along, bool skips) {
    int cell = play_.from;
    for (int left = std::exchange(scene_.seeds[cell], 0); left > 0;) {
      cell = along.next[cell];
      if (!skips || cell != play_.from) {
        ++scene_.seeds[cell];
        --left;
      }
    }
    scene_.deed.to = cell;
  }

  void act(const composed::Action& action) {
    if (action.verb == Verb::kScore) {
      score(view_.number(action.operand));
    } else if (action.verb == Verb::kAgain) {
      scene_.deed.again = true;
    } else if (action.verb == Verb::kPhase) {
      scene_.phase = action.index;
    } else {
      for (const int cell : board_.members(view_.cells(action.operand))) {
        act_on(cell, action);
      }
    }
  }

  void act_on(int cell, const composed::Action& action) {
    std::optional<Piece>& piece = scene_.pieces[cell];
    const bool has_owner = piece && piece->owner != kNeutral;
    if (action.verb == Verb::kPut) {
      piece = new_piece(action.index);
    } else if (action.verb == Verb::kPromote && has_owner) {
      piece->kind = action.index;
    } else if (action.verb == Verb::kFlip && has_owner) {
      piece->owner = scene_.seat;
    } else if (action.verb == Verb::kCapture) {
      capture_piece(cell);
      scene_.deed.captured += scene_.seeds[cell];
      score(std::exchange(scene_.seeds[cell], 0));
    }
  }

  [[nodiscard]] Piece new_piece(int kind) const {
    return {kind, board_.rules().kinds[kind].neutral ? kNeutral : scene_.seat};
  }

  void capture_piece(int cell) {
    using Captured = composed::Kind::Captured;
    const std::optional<Piece> piece = std::exchange(scene_.pieces[cell], std::nullopt);
    if (!piece) {
      return;
    }
    ++scene_.deed.captured;
    if (const Captured fate = board_.rules().kinds[piece->kind].captured; fate != Captured::kOut) {
      int& held = scene_.hands[fate == Captured::kOwner ? piece->owner : scene_.seat][piece->kind];
      held = std::min(held + 1, composed::kMaxInHand);
    }
  }

  void score(int points) {
    int& total = scene_.scores[scene_.seat];
    total = std::clamp(total + points, -composed::kMaxScore, composed::kMaxScore);
  }

  const Geometry& board_;
  Scene& scene_;
  const Play& play_;
  View view_;
};

}  // namespace

Scene after_effects(const Geometry& board, Scene scene, const Play& play) {
  Performance(board, scene, play).run();
  return scene;
}

Cells choices_after(const Geometry& board, const Scene& scene, const Play& play) {
  Scene trial = scene;
  return Performance(board, trial, play).run();
}

}  // namespace ludolab::reference::language
