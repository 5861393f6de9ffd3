#include <algorithm>

#include <fmt/format.h>

#include "ludolab/core/error.hpp"
#include "ludolab/core/text.hpp"
#include "ludolab/selfplay/engines/ggf.hpp"
#include "ludolab/selfplay/engines/host.hpp"
#include "ludolab/selfplay/engines/protocol.hpp"
#include "ludolab/selfplay/engines/scores.hpp"

namespace ludolab::engines {
namespace {

constexpr double kMostDiscs = 64;

std::string discs_text(double score) {
  return fmt::format(
      "{:.2f}", std::clamp(to_centipawns(score) / kCentipawnsInADisc, -kMostDiscs, kMostDiscs));
}

int depth_or_lines_in(std::string_view text) {
  return std::stoi(Option::integer("this command", {1, kMaxDepth}, {}, "").canonical(text));
}

class NboardServer {
 public:
  explicit NboardServer(Host& host) : host_(host), game_{Line(host.game())} {}

  void run() {
    host_.run([&](std::string_view text) { return obey(text); },
              [&](std::string_view /*line*/, std::string_view error) {
                host_.say(fmt::format("status error: {}", error));
              });
  }

 private:
  /// The protocol has an engine ignore what it doesn't know.
  bool obey(std::string_view text) {
    const std::string_view command = take_word(text);
    if (command == "nboard") {
      host_.say("set myname " + host_.service().name);
    } else if (command == "set") {
      set(text);
    } else if (command == "move") {
      game_.play(text);
    } else if (command == "ping") {
      host_.cancel();
      host_.say(fmt::format("pong {}", text));
    } else if (command == "go" || command == "hint") {
      command == "go" ? think(1, true) : think(depth_or_lines_in(text), false);
    } else if (command == "learn") {
      host_.say("learned");
    }
    return command != "quit";
  }

  void set(std::string_view text) {
    const std::string_view what = take_word(text);
    if (what == "depth") {
      depth_ = depth_or_lines_in(text);
    } else if (what == "game") {
      const std::size_t plies_before = game_.line.moves().size();
      game_ = parse_ggf(host_.game(), text);
      if (game_.line.moves().size() <= plies_before) {
        host_.new_game();
      }
    }
  }

  void think(int lines, bool to_play) {
    const Seat mover = game_.line.to_move();
    if (mover == kNobody) {
      host_.say(to_play ? "=== PA" : "status the game is over");
      return;
    }
    Request request{.limits = {depth_}, .lines = lines, .report = [this](const Thought& thought) {
                      report(thought);
                    }};
    if (to_play) {
      request.answer = [this](const Thought& thought) {
        host_.say(fmt::format("=== {}/{}/{:.3f}", ggf_move_text(host_.game(), thought.move),
                              thought.score ? discs_text(*thought.score) : "",
                              thought.time.count()));
      };
      if (const auto& clock = game_.clocks[mover]) {
        request.limits.clocks = {*clock};
      }
    }
    host_.think(game_.line, std::move(request));
  }

  void report(const Thought& thought) {
    for (const Variation<AnyMove>& variation : thought.lines) {
      std::string moves;
      for (const AnyMove move : variation.moves) {
        moves += ggf_move_text(host_.game(), move);
      }
      host_.say(
          fmt::format("search {} {} 0 {}", moves, discs_text(variation.score), thought.depth));
    }
    host_.say(fmt::format("nodestats {} {:.3f}", thought.nodes, thought.time.count()));
  }

  Host& host_;
  GgfGame game_;
  std::optional<int> depth_;
};

}  // namespace

void serve_nboard(Host& host) { NboardServer(host).run(); }

}  // namespace ludolab::engines
