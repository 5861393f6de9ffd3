#include <algorithm>
#include <functional>
#include <utility>

#include "reference/composed/moves.hpp"
#include "reference/composed/view.hpp"
#include "reference/reference.hpp"

namespace ludolab::reference {
namespace language {
namespace {

using composed::Ending;
using composed::Motion;

std::string item(const std::string& key, const std::vector<int>& numbers) {
  std::string text = key;
  for (char before = '='; const int number : numbers) {
    text += std::exchange(before, ',') + std::to_string(number);
  }
  return text;
}

/// A Move's `detail` is its index in the list of throws, or of the seat's moves.
class ComposedGame final : public Game {
 public:
  explicit ComposedGame(const composed::Rules& rules) : rules_(rules), board_(rules) {
    set_up();
    begin_ply();
  }

  void list_moves(std::vector<Move>& moves) override {
    const int count = static_cast<int>(awaits_throw() ? rules_.throws.size() : plays_.size());
    for (int index = 0; index < count; ++index) {
      moves.push_back(
          {.detail = index, .weight = awaits_throw() ? rules_.throws[index].weight : 1});
    }
  }

  [[nodiscard]] std::string name(const Move& move) const override {
    return awaits_throw() ? std::to_string(rules_.throws[move.detail].sum)
                          : plays_[move.detail].first;
  }

  void play(const Move& move) override {
    if (awaits_throw()) {
      scene_.thrown = rules_.throws[move.detail].sum;
    } else {
      make(plays_[move.detail].second);
    }
    if (!winners()) {
      begin_ply();
    }
  }

  [[nodiscard]] std::vector<std::string> holdings() const override {
    std::vector<std::string> parts = {rows()};
    if (!winners()) {
      parts.front() += " " + std::to_string(scene_.seat);
    }
    if (rules_.pits) {
      parts.push_back(item("seeds", scene_.seeds));
    }
    if (const std::vector<int> held = hands(); !held.empty()) {
      parts.push_back(item("hand", held));
    }
    if (std::ranges::any_of(scene_.scores, [](int score) { return score != 0; })) {
      parts.push_back(item("score", scene_.scores));
    }
    if (scene_.phase != 0) {
      parts.push_back("phase=" + rules_.phases[scene_.phase]);
    }
    return parts;
  }

 private:
  void set_up() {
    scene_.pieces.resize(board_.size());
    scene_.seeds.resize(board_.size());
    scene_.hands.assign(rules_.seats(), std::vector<int>(rules_.kinds.size()));
    scene_.scores.resize(rules_.seats());
    for (int index = 0; const composed::Kind& kind : rules_.kinds) {
      for (Seat seat = 0; seat < std::ssize(kind.start); ++seat) {
        for (const int cell : board_.members(view(seat).cells(kind.start[seat]))) {
          scene_.pieces[cell] = Piece{index, kind.neutral ? kNeutral : seat};
        }
      }
      for (Seat seat = 0; seat < std::ssize(kind.hand); ++seat) {
        scene_.hands[seat][index] = kind.hand[seat];
      }
      ++index;
    }
    for (const int pit : board_.members(rules_.pits ? view(0).cells(*rules_.pits) : Cells())) {
      scene_.seeds[pit] = rules_.seeds_each;
    }
  }

  [[nodiscard]] View view(Seat seat) const { return {board_, scene_, seat}; }
  [[nodiscard]] bool has_throw() const { return (rules_.throw_phases >> scene_.phase & 1) != 0; }
  [[nodiscard]] bool awaits_throw() const { return has_throw() && !scene_.thrown; }

  /// A Play without a rule is a forced pass.
  void make(const Play& play) {
    bool resets = false;
    if (const composed::MoveRule* rule = play.rule) {
      scene_ = after_effects(board_, scene_, play);
      scene_.last = rule->motion == Motion::kPass ? scene_.last : scene_.deed.to;
      resets = rule->resets || rule->motion == Motion::kPlace || rule->motion == Motion::kRemove ||
               scene_.deed.captured > 0;
    }
    ++scene_.moves;
    scene_.idle = resets ? 0 : scene_.idle + 1;
    try_endings([](const Ending& ending) { return !ending.on_stuck() && !ending.on_repetition(); },
                rules_.limit && scene_.moves >= *rules_.limit);
    scene_.seat = scene_.deed.again ? scene_.seat : (scene_.seat + 1) % rules_.seats();
    scene_.thrown.reset();
    scene_.deed = {};
  }

  void begin_ply() {
    scene_.stuck = scene_.all_stuck = false;
    if (!awaits_throw()) {
      const auto legal = legal_plays(board_, scene_);
      plays_.assign(legal.begin(), legal.end());
      if (plays_.empty()) {
        plays_.emplace_back("pass", Play{});
        scene_.stuck = true;
        scene_.all_stuck = !has_throw() && nobody_could_move();
        try_endings(&Ending::on_stuck, scene_.all_stuck);
      }
    }
    if (!winners() && rules_.uses(composed::Op::kRepeated) && occurs_for_the_third_time()) {
      scene_.repeated = true;
      try_endings(&Ending::on_repetition, true);
    }
  }

  [[nodiscard]] bool nobody_could_move() const {
    Scene supposed = scene_;
    for (supposed.seat = 0; supposed.seat < rules_.seats(); ++supposed.seat) {
      if (!legal_plays(board_, supposed).empty()) {
        return false;
      }
    }
    return true;
  }

  bool occurs_for_the_third_time() {
    Position& now = history_.emplace_back(static_cast<const Position&>(scene_));
    if (!rules_.uses(composed::Op::kLast)) {
      now.last = kNoCell;
    }
    return std::ranges::count(history_, now) == 3;
  }

  void try_endings(const std::function<bool(const Ending&)>& is_due, bool else_draw) {
    for (const Ending& ending : rules_.endings) {
      if (is_due(ending) && view(scene_.seat).holds(ending.condition)) {
        std::vector<int> merits(rules_.seats());
        for (Seat seat = 0; seat < rules_.seats(); ++seat) {
          merits[seat] = merit(ending, seat);
        }
        end_by_scores(merits);
        return;
      }
    }
    if (else_draw) {
      end_with({});
    }
  }

  [[nodiscard]] int merit(const Ending& ending, Seat seat) const {
    switch (ending.result) {
      case Ending::Result::kWin:
        return seat == scene_.seat ? 1 : 0;
      case Ending::Result::kLoss:
        return seat == scene_.seat ? 0 : 1;
      case Ending::Result::kMost:
        return view(seat).number(ending.measure);
      case Ending::Result::kFewest:
        return -view(seat).number(ending.measure);
      default:
        return 0;
    }
  }

  [[nodiscard]] std::string rows() const {
    std::vector<std::string> by_row(board_.grid().rows);
    for (int cell = 0; cell < board_.size(); ++cell) {
      const std::optional<Piece>& piece = scene_.pieces[cell];
      by_row[board_.point(cell).row] +=
          piece ? rules_.kinds[piece->kind].letters[std::max(piece->owner, 0)] : '.';
    }
    std::string text;
    for (const std::string& row : by_row) {
      text.insert(0, text.empty() ? row : row + "/");
    }
    for (std::size_t run = text.find('.'); run != std::string::npos; run = text.find('.')) {
      const std::size_t length = std::min(text.find_first_not_of('.', run), text.size()) - run;
      text.replace(run, length, std::to_string(length));
    }
    return text;
  }

  [[nodiscard]] std::vector<int> hands() const {
    std::vector<int> held;
    for (const std::vector<int>& hand : scene_.hands) {
      for (std::size_t kind = 0; kind < hand.size(); ++kind) {
        if (!rules_.kinds[kind].hand.empty()) {
          held.push_back(hand[kind]);
        }
      }
    }
    return held;
  }

  const composed::Rules& rules_;
  Geometry board_;
  Scene scene_;
  std::vector<std::pair<std::string, Play>> plays_;
  std::vector<Position> history_;
};

}  // namespace
}  // namespace language

std::unique_ptr<Game> any_composed(const composed::Rules& rules) {
  return std::make_unique<language::ComposedGame>(rules);
}

}  // namespace ludolab::reference
