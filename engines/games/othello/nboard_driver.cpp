#include <array>
#include <map>

#include <fmt/core.h>

#include "ludolab/core/notation.hpp"
#include "ludolab/core/written_line.hpp"
#include "ludolab/engines/driver.hpp"
#include "ludolab/engines/games/othello/nboard.hpp"
#include "ludolab/engines/games/othello/nboard_game.hpp"
#include "ludolab/records/games/othello/discs.hpp"
#include "ludolab/search/centipawns.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {
namespace {

/// The protocol requires a depth. This one is never reached first, so the clock limits the search.
constexpr int kWholeGame = 60;
constexpr int kDepthWithoutAClock = 6;

/// Returns each seat's clock. A time for each move is a clock that gets it back after each move.
std::vector<Clock> clocks_by_seat(const Limits& limits, Seat mover) {
  if (const auto time = time_for_one_move(limits)) {
    return {2, Clock({0, *time, *time})};
  }
  if (limits.clocks.empty()) {
    return {};
  }
  return {clock_of(limits, -mover, 2), clock_of(limits, 1 - mover, 2)};
}

/// What an engine has said about one move.
struct Evaluation {
  std::optional<double> discs;
  std::string depth;  ///< a number, or a percentage for a search to the end of the game
  std::string variation;

  [[nodiscard]] bool is_exact() const { return depth.starts_with("100%"); }
};

/// An evaluation may be a pair, for a draw that counts for either side.
std::optional<double> discs_in(std::string_view text) {
  return parse_real(text.substr(0, text.find(',')));
}

/// The moves of a variation have two characters each, and may have dashes between them.
std::string spaced_moves(std::string_view variation) {
  std::string letters = lowercase(variation);
  std::erase(letters, '-');
  std::string text;
  for (std::size_t at = 0; at < letters.size(); at += 2) {
    const std::string move = letters.substr(at, 2);
    text += (is_a_pass(move) ? std::string(kPassText) : move) + ' ';
  }
  return text;
}

class NboardDriver final : public Driver {
 public:
  using Driver::Driver;

  void handshake() override {
    dialogue.send("nboard 2");
    const std::array offered = {Option::integer("contempt", {-6400, 6400}, {}, "")};
    for (const auto& [name, value] : checked_options(offered)) {
      dialogue.send(fmt::format("set {} {}", name, value));
    }
    capabilities.limits = {.nodes = false, .periods = false, .fractions_of_seconds = false};
    synchronise();
  }

  void begin_game(const Turn<AnyGame>& turn) override {
    was_level_ = false;
    const int unless_given = turn.limits.search_time() ? kWholeGame : kDepthWithoutAClock;
    dialogue.send(fmt::format("set depth {}", turn.limits.depth.value_or(unless_given)));
    dialogue.send("set game " + nboard_game_text(game, turn.start, {}, {}));
  }

  /// Sends the whole game each time, since only `set game` carries the clock.
  void send_position(const Turn<AnyGame>& turn) override {
    dialogue.send("set game " +
                  nboard_game_text(game, turn.start, turn.history,
                                   clocks_by_seat(turn.limits, game.to_move(turn.state))));
    synchronise();
  }

  Choice<AnyMove> think(const Turn<AnyGame>& turn) override {
    if (const auto pass = game.parse_move(turn.state, kPassText)) {
      return {*pass};
    }
    dialogue.send("go");
    Choice<AnyMove> choice;
    std::map<std::string, Evaluation> evaluations;
    for (;;) {
      const std::string line = dialogue.receive();
      std::vector<std::string_view> words = split_words(line);
      words.resize(std::max<std::size_t>(words.size(), 5));
      if (words[0] == "nodestats") {
        choice.nodes = std::max<std::int64_t>(parse_integer(words[1]).value_or(0), 0);
      } else if (words[0] == "search" || words[0] == "book") {
        evaluations[lowercase(words[1].substr(0, 2))] = {discs_in(words[2]), std::string(words[4]),
                                                         spaced_moves(words[1])};
      } else if (words[0] == "===") {
        // The protocol has slashes between a move and its score, where Edax has spaces.
        const auto parts = split(words[1], '/');
        choice.move = legal_move(turn, parts[0], parts[0]);
        Evaluation& evaluation = evaluations[lowercase(parts[0])];
        if (const auto stated = discs_in(parts.size() > 1 ? parts[1] : words[2])) {
          evaluation.discs = stated;
        } else if (parts.size() > 2 && !evaluation.discs &&
                   (was_level_ || game.legal_moves(turn.state).size() > 1)) {
          // NTest leaves out a score of 0, but also that of a forced move.
          evaluation.discs = 0;
        }
        was_level_ = evaluation.discs == 0.0;
        set_score(choice, evaluation, turn.state);
        return choice;
      }
    }
  }

 private:
  void set_score(Choice<AnyMove>& choice, const Evaluation& evaluation,
                 const AnyState& state) const {
    std::string_view depth = evaluation.depth;
    choice.depth = depth.find('%') == std::string_view::npos
                       ? clamp_depth(take_number(depth).value_or(0))
                       : othello::DiscCount(game.position_text(state)).empty;
    if (const auto discs = evaluation.discs) {
      choice.proven = evaluation.is_exact();
      const double result = *discs > 0 ? 1 : 0;
      choice.score =
          choice.proven && *discs != 0 ? result : from_centipawns(*discs * kCentipawnsInADisc);
      choice.own_score = fmt::format("discs {}", *discs);
      choice.lines = {{*choice.score, legal_prefix_of(evaluation.variation, state)}};
    }
  }

  void synchronise() {
    dialogue.send(fmt::format("ping {}", ++pings_));
    constexpr std::string_view kNaming = "set myname ";
    for (std::string line; (line = dialogue.receive()) != fmt::format("pong {}", pings_);) {
      if (line.starts_with(kNaming)) {
        capabilities.name = line.substr(kNaming.size());
      }
    }
  }

  bool was_level_ = false;  ///< by its last score
  int pings_ = 0;
};

}  // namespace

std::unique_ptr<Driver> drive_nboard(const Connection& connection) {
  return std::make_unique<NboardDriver>(connection);
}

}  // namespace ludolab::engines
