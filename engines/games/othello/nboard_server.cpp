#include <algorithm>
#include <atomic>

#include <fmt/core.h>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/engines/games/othello/nboard.hpp"
#include "ludolab/engines/games/othello/nboard_game.hpp"
#include "ludolab/engines/server.hpp"
#include "ludolab/records/games/othello/ggf.hpp"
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
void find_exact_scores(const ServerConfig& config, const Line& line, std::size_t count,
                       SolveSettings settings, SearchReport& found) {
  const Countdown countdown(settings.time);
  std::vector<std::pair<int, std::vector<AnyMove>>> solved;
  std::vector<Line> starts(count > 1 ? 0 : 1, line);
  for (const AnyMove move : count > 1 ? line.legal_moves() : std::vector<AnyMove>()) {
    starts.emplace_back(line).play(move);
  }
  for (const Line& start : starts) {
    settings.time = countdown.left();
    Solution solution = config.solve(start, settings);
    if (!solution.proven) {
      return;
    }
    if (count > 1) {
      solution.line.insert(solution.line.begin(), start.moves().back());
    }
    const int score = count > 1 ? -*solution.score : *solution.score;
    const auto first_worse = std::find_if(solved.begin(), solved.end(),
                                          [&](const auto& entry) { return entry.first < score; });
    solved.emplace(first_worse, score, std::move(solution.line));
    found.nodes += solution.nodes;
  }
  found.lines.clear();
  for (const auto& [score, moves] : std::span(solved).first(std::min(count, solved.size()))) {
    found.lines.push_back({.moves = moves, .proven = true});
    found.exact_scores.push_back(score);
  }
  found.move = found.lines.front().moves.front();
}

int depth_or_lines_in(std::string_view text) {
  return std::stoi(Option::integer("this command", {1, kMaxDepth}, {}, "").canonical(text));
}

class NboardServer {
 public:
  explicit NboardServer(Server& server) : server_(server), game_{Line(server.game())} {}

  void run() {
    server_.run([&](std::string_view text) { return handle(text); },
                [&](std::string_view /*line*/, std::string_view error) {
                  server_.send(fmt::format("status error: {}", error));
                });
  }

 private:
  /// The protocol has an engine ignore what it doesn't know.
  bool handle(std::string_view text) {
    const std::string_view command = take_word(text);
    if (command == "nboard") {
      server_.send("set myname " + server_.config().name);
    } else if (command == "set") {
      set(text);
    } else if (command == "move") {
      game_.play(text, time_of_own_move_.exchange({}));
    } else if (command == "ping") {
      server_.cancel();
      server_.send(fmt::format("pong {}", text));
    } else if (command == "go" || command == "hint") {
      command == "go" ? search(1, true) : search(depth_or_lines_in(text), false);
    } else if (command == "learn") {
      server_.send("learned");
    }
    return command != "quit";
  }

  void set(std::string_view text) {
    const std::string_view what = take_word(text);
    if (what == "depth") {
      depth_ = depth_or_lines_in(text);
    } else if (what == "game") {
      const std::size_t plies_before = game_.line.moves().size();
      time_of_own_move_ = Seconds(0);
      // If the game is invalid, `go` must not search the previous one.
      is_set_up_ = false;
      game_ = NboardGame::parse(server_.game(), text);
      is_set_up_ = true;
      if (game_.line.moves().size() <= plies_before) {
        server_.new_game();
      }
    }
  }

  void search(int lines, bool to_play) {
    if (!is_set_up_) {
      throw InputError("there is no position");
    }
    const Seat mover = game_.line.to_move();
    if (mover == kNobody) {
      server_.send(to_play ? "=== PA" : "status the game is over");
      return;
    }
    SearchRequest request;
    request.limits.depth = depth_;
    request.lines = lines;
    request.report = [this, state = game_.line.state()](const SearchReport& found) {
      report(found, state);
    };
    if (to_play) {
      request.answer = [this, state = game_.line.state()](const SearchReport& found) {
        time_of_own_move_ = found.time;
        server_.send(fmt::format(
            "=== {}/{}/{:.3f}", othello::ggf_move_text(server_.game(), found.move),
            found.lines.empty() ? "" : discs_text(found, 0, state), found.time.count()));
      };
      if (const auto& clock = game_.clocks[mover]) {
        request.limits.clocks = {*clock};
      }
    }
    request.complete = [this, line = game_.line, lines, allotted = request.limits.search_time()](
                           SearchReport& found, const std::stop_token& stop) {
      // A win can be proven long before its margin can, so the solver's time is limited.
      const Seconds time = allotted.value_or(std::max(Seconds(2), 5 * found.time));
      if (found.proven && server_.config().solve) {
        find_exact_scores(server_.config(), line, lines,
                          {.megabytes = 16, .time = time, .stop = stop}, found);
      }
    };
    server_.start_search(game_.line, std::move(request));
  }

  /// A result that is proven without its margin is given as one disc.
  [[nodiscard]] std::string discs_text(const SearchReport& found, std::size_t index,
                                       const AnyState& state) const {
    const Variation<AnyMove>& line = found.lines[index];
    double discs = 2 * line.score - 1;
    if (!found.exact_scores.empty()) {
      discs = found.exact_scores[index];
    } else if (!line.proven) {
      const double score = server_.player().calibration.undo(
          line.score, {server_.config().features->progress(state), found.depth});
      discs = std::clamp(logit(score) * kDiscsInLogOdds, -kMostDiscs, kMostDiscs);
    }
    return fmt::format("{:.2f}", discs);
  }

  void report(const SearchReport& found, const AnyState& state) {
    for (std::size_t index = 0; index < found.lines.size(); ++index) {
      std::string moves;
      for (const AnyMove move : found.lines[index].moves) {
        moves += othello::ggf_move_text(server_.game(), move);
      }
      const char* const solved = found.exact_scores.empty() ? "100%W" : "100%";
      server_.send(fmt::format("search {} {} 0 {}", moves, discs_text(found, index, state),
                               found.lines[index].proven ? solved : std::to_string(found.depth)));
    }
    server_.send(fmt::format("nodestats {} {:.3f}", found.nodes, found.time.count()));
  }

  Server& server_;
  NboardGame game_;
  bool is_set_up_ = true;
  std::optional<int> depth_;
  /// It is charged to the clock if the host plays the move without a time.
  std::atomic<Seconds> time_of_own_move_{};
};

}  // namespace

void serve_nboard(Server& server) { NboardServer(server).run(); }

}  // namespace ludolab::engines
