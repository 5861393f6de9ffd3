#include <array>

#include <fmt/core.h>

#include "ludolab/core/notation.hpp"
#include "ludolab/engines/driver.hpp"
#include "ludolab/engines/games/othello/nboard.hpp"
#include "ludolab/engines/games/othello/nboard_game.hpp"
#include "ludolab/search/centipawns.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {
namespace {

using namespace std::chrono_literals;

/// The protocol requires a depth. This one is never reached first, so the clock limits the search.
constexpr int kWholeGame = 60;
constexpr int kDepthWithoutAClock = 6;

std::optional<TimeControl> clock_to_send(const Limits& limits) {
  if (const auto time = time_for_one_move(limits)) {
    return TimeControl{0, std::max<Seconds>(*time, 1ms), *time};
  }
  if (limits.clocks.empty()) {
    return std::nullopt;
  }
  const Clock& clock = limits.clocks.front();
  return TimeControl{0, std::max<Seconds>(clock.left(), 1ms), clock.control().increment};
}

std::optional<double> from_discs(std::string_view text) {
  const auto discs = parse_real(text);
  return discs ? std::optional(from_centipawns(*discs * kCentipawnsInADisc)) : std::nullopt;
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
    capabilities.supports_nodes = false;
    synchronise();
  }

  void begin_game(const Turn<AnyGame>& turn) override {
    const int unless_given = clock_to_send(turn.limits) ? kWholeGame : kDepthWithoutAClock;
    dialogue.send(fmt::format("set depth {}", turn.limits.depth.value_or(unless_given)));
    dialogue.send("set game " + nboard_game_text(game, turn.start, {}, clock_to_send(turn.limits)));
  }

  /// Sends the whole game each time, since only `set game` carries the clock.
  void send_position(const Turn<AnyGame>& turn) override {
    dialogue.send("set game " +
                  nboard_game_text(game, turn.start, turn.history, clock_to_send(turn.limits)));
    synchronise();
  }

  Choice<AnyMove> think(const Turn<AnyGame>& turn) override {
    if (const auto pass = game.parse_move(turn.state, kPassText)) {
      return {*pass};
    }
    dialogue.send("go");
    Choice<AnyMove> choice;
    for (;;) {
      std::string line = dialogue.receive();
      line.resize(std::min(line.find("//"), line.size()));
      // The protocol has slashes between a move and its score, where Edax has spaces.
      std::replace(line.begin(), line.end(), '/', ' ');
      std::vector<std::string_view> words = split_words(line);
      words.resize(std::max<std::size_t>(words.size(), 5));
      if (words[0] == "nodestats") {
        choice.nodes = std::max<std::int64_t>(parse_integer(words[1]).value_or(0), 0);
      } else if (words[0] == "search") {
        choice.depth = clamp_depth(take_number(words[4]).value_or(0));
      } else if (words[0] == "===") {
        choice.move = legal_move(turn, words[1], words[1]);
        choice.score = from_discs(words[2]);
        return choice;
      }
    }
  }

 private:
  void synchronise() {
    dialogue.send(fmt::format("ping {}", ++pings_));
    constexpr std::string_view kNaming = "set myname ";
    for (std::string line; (line = dialogue.receive()) != fmt::format("pong {}", pings_);) {
      if (line.starts_with(kNaming)) {
        capabilities.name = line.substr(kNaming.size());
      }
    }
  }

  int pings_ = 0;
};

}  // namespace

std::unique_ptr<Driver> drive_nboard(const Connection& connection) {
  return std::make_unique<NboardDriver>(connection);
}

}  // namespace ludolab::engines
