#include <algorithm>

#include <fmt/format.h>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/engines/games/othello/ggf.hpp"
#include "ludolab/engines/host.hpp"
#include "ludolab/engines/protocol.hpp"
#include "ludolab/search/threads.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {
namespace {

constexpr double kMostDiscs = 63;
/// The scale of an evaluation that was fitted to the final lead.
constexpr double kDiscsInLogOdds = 10;

/// Replaces the lines of a proven result with the `count` best by exact score, if the solver finds
/// them all in time.
void find_exact_scores(const Service& service, const Line& line, std::size_t count,
                       SolveSettings settings, Thought& thought) {
  const Countdown countdown(settings.time);
  std::vector<std::pair<int, std::vector<AnyMove>>> found;
  std::vector<Line> starts(count > 1 ? 0 : 1, line);
  for (const AnyMove move : count > 1 ? line.legal_moves() : std::vector<AnyMove>()) {
    starts.emplace_back(line).play(move);
  }
  for (const Line& start : starts) {
    settings.time = countdown.left();
    Solution solution = service.solve(start, settings);
    if (!solution.proven) {
      return;
    }
    if (count > 1) {
      solution.line.insert(solution.line.begin(), start.moves().back());
    }
    found.emplace_back(count > 1 ? -*solution.score : *solution.score, solution.line);
    thought.nodes += solution.nodes;
  }
  std::ranges::stable_sort(found, std::greater(), [](const auto& entry) { return entry.first; });
  thought.lines.clear();
  for (const auto& [score, moves] : std::span(found).first(std::min(count, found.size()))) {
    thought.lines.push_back({.moves = moves, .proven = true});
    thought.exact_scores.push_back(score);
  }
  thought.move = thought.lines.front().moves.front();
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
    Request request;
    request.limits.depth = depth_;
    request.lines = lines;
    request.report = [this, state = game_.line.state()](const Thought& thought) {
      report(thought, state);
    };
    if (to_play) {
      request.answer = [this, state = game_.line.state()](const Thought& thought) {
        host_.say(fmt::format("=== {}/{}/{:.3f}", ggf_move_text(host_.game(), thought.move),
                              thought.lines.empty() ? "" : discs_text(thought, 0, state),
                              thought.time.count()));
      };
      if (const auto& clock = game_.clocks[mover]) {
        request.limits.clocks = {*clock};
      }
    }
    request.complete = [this, line = game_.line, lines, allotted = request.limits.search_time()](
                           Thought& thought, const std::stop_token& stop) {
      // A win can be proven long before its margin can, so the solver's time is limited.
      const Seconds time = allotted.value_or(std::max(Seconds(2), 5 * thought.time));
      if (thought.proven && host_.service().solve) {
        find_exact_scores(host_.service(), line, lines,
                          {.megabytes = 16, .time = time, .stop = stop}, thought);
      }
    };
    host_.think(game_.line, std::move(request));
  }

  /// A result that is proven without its margin is given as one disc.
  [[nodiscard]] std::string discs_text(const Thought& thought, std::size_t index,
                                       const AnyState& state) const {
    const Variation<AnyMove>& line = thought.lines[index];
    double discs = 2 * line.score - 1;
    if (!thought.exact_scores.empty()) {
      discs = thought.exact_scores[index];
    } else if (!line.proven) {
      const double score = host_.player().calibration.undo(
          line.score, {host_.service().features->progress(state), thought.depth});
      discs = std::clamp(logit(score) * kDiscsInLogOdds, -kMostDiscs, kMostDiscs);
    }
    return fmt::format("{:.2f}", discs);
  }

  void report(const Thought& thought, const AnyState& state) {
    for (std::size_t index = 0; index < thought.lines.size(); ++index) {
      std::string moves;
      for (const AnyMove move : thought.lines[index].moves) {
        moves += ggf_move_text(host_.game(), move);
      }
      const char* const solved = thought.exact_scores.empty() ? "100%W" : "100%";
      host_.say(fmt::format("search {} {} 0 {}", moves, discs_text(thought, index, state),
                            thought.lines[index].proven ? solved : fmt::to_string(thought.depth)));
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
