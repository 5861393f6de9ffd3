#include <array>

#include <fmt/core.h>

#include "ludolab/core/transcript.hpp"
#include "ludolab/engines/draw_rules.hpp"
#include "ludolab/engines/protocols.hpp"
#include "ludolab/engines/server.hpp"
#include "ludolab/engines/uci_words.hpp"
#include "ludolab/search/centipawns.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"

namespace ludolab::engines {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t kMostLines = 256;

class UciServer {
 public:
  UciServer(Server& server, UciFamily protocol)
      : server_(server), protocol_(protocol), line_(server.game()) {}

  void run() {
    server_.run([&](std::string_view text) { return handle(Words(text)); },
                [&](std::string_view /*line*/, std::string_view error) {
                  server_.send(fmt::format("info string error: {}", error));
                });
    if (protocol_ == UciFamily::kUcci) {
      server_.send("bye");
    }
  }

 private:
  bool handle(const Words& words) {
    const std::string_view command = words.first();
    if (command == handshake_command(protocol_)) {
      identify();
    } else if (command == "isready") {
      server_.send("readyok");
    } else if (command.ends_with("newgame")) {
      server_.new_game();
    } else if (command == "setoption") {
      set_option(words);
    } else if (command == "position" || command == "fen" || command == "startpos") {
      set_position(words);
    } else if (command == "banmoves") {
      banned_ = moves_among(words.rest(command));
    } else if (command == "go") {
      go(words);
    } else if (command == "stop" || command == "ponderhit") {
      server_.stop();
    } else if (command == "query") {
      server_.send("response " + response_to(words.word("query")));
    } else if (command != "quit" && command != "debug") {
      throw InputError(fmt::format("there is no command {}", quote(command)));
    }
    return command != "quit";
  }

  void identify() {
    const ServerConfig& config = server_.config();
    server_.send(
        fmt::format("id name {} {}\nid author the ludolab authors", config.name, config.version));
    const std::string_view keyword = protocol_ == UciFamily::kUcci ? "option" : "option name";
    if (protocol_ == UciFamily::kUcci) {
      server_.send("option usemillisec type check default true\noption newgame type button");
    }
    server_.send(fmt::format("{} MultiPV type spin default 1 min 1 max {}", keyword, kMostLines));
    for (const Option& option : config.options) {
      const auto range = option.integer_range();
      server_.send(fmt::format("{} {} type {} default {}{}", keyword, option.name(),
                               range ? "spin" : (option.is_flag() ? "check" : "string"),
                               *option.fallback(),
                               range ? fmt::format(" min {} max {}", range->min, range->max) : ""));
    }
    server_.send(fmt::format("{}ok", handshake_command(protocol_)));
  }

  void set_option(const Words& words) {
    const bool bare = words.word("setoption") != "name";
    const std::string name =
        bare ? std::string(words.word("setoption")) : words.text("name", {"value"});
    const std::string value = words.text(bare ? name : "value");
    if (equal_ignoring_case(name, "MultiPV")) {
      lines_ = std::stoi(Option::integer(name, {1, kMostLines}, {}, "").canonical(value));
    } else if (name == "usemillisec") {
      time_unit_ = Option::flag(name, true, "").canonical(value) == "true" ? 1ms : 1000ms;
    } else if (name == "newgame") {
      server_.new_game();
    } else {
      server_.set_option(name, value);
    }
  }

  void set_position(const Words& words) {
    // If the position is invalid, `go` must not search the previous one.
    line_.reset();
    banned_.clear();
    const std::string position = words.text(words.has("fen") ? "fen" : "position", {"moves"});
    Line line = line_at(server_.game(), position == "startpos" ? "" : position);
    for (const std::string_view move : words.rest("moves")) {
      line.to_move() == kNobody ? line.play_text_regardless(move) : play_written_move(line, move);
    }
    line_ = std::move(line);
  }

  [[nodiscard]] std::vector<AnyMove> moves_among(std::span<const std::string_view> texts) const {
    std::vector<AnyMove> moves;
    for (const std::string_view text : texts) {
      if (const auto move =
              line_ ? server_.game().parse_move(line_->state(), text) : std::nullopt) {
        moves.push_back(*move);
      }
    }
    return moves;
  }

  [[nodiscard]] std::vector<AnyMove> banned_by(const Words& go, const Line& line) const {
    if (!go.has("searchmoves")) {
      return banned_;
    }
    const std::vector<AnyMove> wanted = moves_among(go.rest("searchmoves"));
    std::vector<AnyMove> others = line.legal_moves();
    std::erase_if(others,
                  [&](AnyMove move) { return std::count(wanted.begin(), wanted.end(), move) > 0; });
    return others;
  }

  [[nodiscard]] Limits limits_from(const Words& words, Seat mover) const {
    const auto within = [&](std::string_view keyword, std::int64_t min, std::int64_t max) {
      const auto number = words.number(keyword);
      return number ? std::optional(std::clamp(*number, min, max)) : std::nullopt;
    };
    Limits limits{within("depth", 1, kMaxDepth), within("nodes", 1, INT64_MAX)};
    if (const auto moves = within("mate", 1, kMaxDepth); moves && !limits.depth) {
      limits.depth = std::min(plies_to_mate(*moves, server_.game().seats()), kMaxDepth);
    }
    if (const auto time = within("movetime", 0, INT32_MAX)) {
      limits.time = *time * 1ms;
    }
    const bool bare = protocol_ == UciFamily::kUcci && words.has("time");
    std::string side =
        protocol_ == UciFamily::kUgi ? fmt::format("p{}", mover + 1) : std::string(1, "wb"[mover]);
    if (const auto left = within(bare ? "time" : side + "time", 0, INT32_MAX)) {
      const auto increment = within(bare ? "increment" : side + "inc", 0, INT32_MAX).value_or(0);
      limits.clocks.emplace_back(
          TimeControl{static_cast<int>(within("movestogo", 0, INT32_MAX).value_or(0)),
                      *left * time_unit_, increment * time_unit_});
    }
    return limits;
  }

  /// Answers `go perft` in Stockfish's format.
  void perft(std::string_view depth_text) {
    const int depth =
        std::stoi(Option::integer("perft", {1, kMaxDepth}, {}, "").canonical(depth_text));
    if (!line_) {
      throw InputError("there is no position");
    }
    server_.start_job([this, depth, state = line_->state()](const std::stop_token& stop) {
      const AnyGame& game = server_.game();
      std::uint64_t total = 0;
      for (const AnyMove move : game.legal_moves(state)) {
        if (stop.stop_requested()) {
          return;
        }
        const std::uint64_t nodes =
            game.perft(after(game, state, move), depth - 1, LastPly::kCounted);
        server_.send(fmt::format("{}: {}", game.move_text(move), nodes));
        total += nodes;
      }
      server_.send(fmt::format("\nNodes searched: {}\n", total));
    });
  }

  /// Names the words of `go` that have no effect. The search still runs, since a move is expected.
  void report_ignored_words(const Words& go) {
    constexpr std::array<std::string_view, 12> kKnown = {
        "depth",    "draw",  "increment",    "infinite",     "mate",   "movestogo",
        "movetime", "nodes", "oppincrement", "oppmovestogo", "ponder", "searchmoves"};
    for (const std::string_view word : go.rest("go")) {
      if (word == "searchmoves") {
        break;
      }
      if (std::count(kKnown.begin(), kKnown.end(), word) == 0 && !word.ends_with("time") &&
          !word.ends_with("inc") && !parse_real(word)) {
        server_.send(fmt::format("info string error: go has no {}", quote(word)));
      } else if ((word == "depth" || word == "mate") && !server_.player().heeds_depth) {
        server_.send(fmt::format("info string error: this agent takes no {}", quote(word)));
      }
    }
  }

  void go(const Words& words) {
    if (words.has("perft")) {
      return perft(words.word("perft"));
    }
    report_ignored_words(words);
    const std::optional<Line> open =
        line_ ? std::optional(without_endings_by_history(server_.config().game, *line_))
              : std::nullopt;
    if (!open || open->to_move() < 0) {
      server_.send_when_idle(protocol_ == UciFamily::kUcci ? "nobestmove" : "bestmove (none)");
      return;
    }
    server_.start_search(*open,
                         {.limits = limits_from(words, open->to_move()),
                          .infinite = words.has("infinite") || words.has("ponder"),
                          .lines = lines_,
                          .banned = banned_by(words, *open),
                          .report = [this](const SearchReport& found) { report(found); },
                          .answer =
                              [this](const SearchReport& found) {
                                server_.send("bestmove " + server_.game().move_text(found.move));
                              }});
  }

  void report(const SearchReport& found) {
    int rank = 0;
    for (const Variation<AnyMove>& variation : found.lines) {
      std::string score = std::to_string(to_centipawns(variation.score));
      if (protocol_ != UciFamily::kUcci) {
        const auto mate = moves_to_mate(variation, server_.game().seats());
        score = mate ? fmt::format("mate {}", *mate) : fmt::format("cp {}", score);
      }
      server_.send(fmt::format("info depth {} multipv {} score {} nodes {} time {} pv {}",
                               found.depth, ++rank, score, found.nodes,
                               std::lround(found.time / 1ms),
                               join(move_texts(server_.game(), variation.moves), " ")));
    }
  }

  [[nodiscard]] std::string response_to(std::string_view question) const {
    const Seat mover = line_ ? line_->to_move() : kNobody;
    if (question == "gameover" || question == "p1turn") {
      return mover == (question == "gameover" ? kNobody : 0) ? "true" : "false";
    }
    if (question == "turn" && mover != kNobody) {
      return mover == kChance ? "chance" : fmt::format("p{}", mover + 1);
    }
    if (question != "result" || !line_ || mover != kNobody) {
      return "none";
    }
    std::vector<std::string> wins;
    for (const Seat seat : line_->outcome().winning_seats()) {
      wins.push_back(fmt::format("p{}win", seat + 1));
    }
    return wins.empty() ? "draw" : join(wins, " ");
  }

  Server& server_;
  UciFamily protocol_;
  std::optional<Line> line_;
  std::vector<AnyMove> banned_;
  int lines_ = 1;
  Seconds time_unit_ = 1ms;
};

}  // namespace

void serve_uci(Server& server) { UciServer(server, UciFamily::kUci).run(); }
void serve_ucci(Server& server) { UciServer(server, UciFamily::kUcci).run(); }
void serve_ugi(Server& server) { UciServer(server, UciFamily::kUgi).run(); }

}  // namespace ludolab::engines
