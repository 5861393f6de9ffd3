#include <algorithm>
#include <array>
#include <atomic>

#include <fmt/core.h>

#include "ludolab/core/transcript.hpp"
#include "ludolab/engines/draw_rules.hpp"
#include "ludolab/engines/protocols.hpp"
#include "ludolab/engines/server.hpp"
#include "ludolab/search/centipawns.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {
namespace {

using namespace std::chrono_literals;

/// Commands that ask nothing of an engine that neither ponders nor learns.
constexpr std::array<std::string_view, 16> kIgnored = {
    "xboard", "accepted", "rejected", "random", "hard", "easy", "computer", "name",
    "rating", "otim",     "draw",     "ics",    "hint", "bk",   ".",        "quit"};

constexpr Seconds kUnknownTime = Seconds::max();

double number_in(std::string_view text) {
  const auto number = parse_real(text);
  if (!number) {
    throw InputError("not a number");
  }
  return std::clamp(*number, 0.0, 1e7);
}

/// Reads "MOVES MINUTES[:SECONDS] INCREMENT".
TimeControl parse_level(std::string_view text) {
  const double moves = number_in(take_word(text));
  // The protocol reserves what follows the time, as in 25+5.
  const auto base = split(split(take_word(text), '+').front(), ':');
  const double seconds = 60 * number_in(base[0]) + (base.size() > 1 ? number_in(base[1]) : 0);
  return {static_cast<int>(moves), Seconds(seconds), Seconds(number_in(text))};
}

class XboardServer {
 public:
  explicit XboardServer(Server& server) : server_(server), line_(server.game()) {}

  void run() {
    server_.run(
        [&](std::string_view text) {
          std::string_view arguments = text;
          const std::string_view command = take_word(arguments);
          if (!configure(command, arguments) && !act(command, arguments)) {
            user_move(command == "usermove" ? arguments : text);
          }
          return command != "quit";
        },
        [&](std::string_view line, std::string_view error) {
          server_.send(fmt::format("Error ({}): {}", error, printable(line)));
        });
  }

 private:
  [[nodiscard]] std::string_view variant() const {
    return server_.config().game.conventions.xboard.variant;
  }

  /// Handles the commands that leave a search running, and returns whether this is one.
  bool configure(std::string_view command, std::string_view arguments) {
    if (command == "protover") {
      identify();
    } else if (command == "ping") {
      server_.send_when_idle(fmt::format("pong {}", arguments));
    } else if (command == "level") {
      control_ = parse_level(arguments);
      time_left_ = control_->time;
      limits_.time.reset();
    } else if (command == "st") {
      limits_.time = Seconds(number_in(arguments));
      control_.reset();
    } else if (command == "sd") {
      limits_.depth = std::clamp(static_cast<int>(number_in(arguments)), 1, kMaxDepth);
    } else if (command == "nps") {
      nodes_a_second_ = number_in(arguments);
    } else if (command == "time") {
      time_left_ = number_in(arguments) * 10ms;
    } else if (command == "post" || command == "nopost") {
      posting_ = command == "post";
    } else if (command == "variant" && arguments != variant()) {
      throw InputError("unsupported variant");
    } else {
      return command == "variant" || std::count(kIgnored.begin(), kIgnored.end(), command) > 0;
    }
    return true;
  }

  /// Handles the commands that end a search, and returns whether this is one.
  bool act(std::string_view command, std::string_view arguments) {
    if (command == "?") {
      server_.stop();
    } else if (command == "option") {
      server_.set_option(arguments.substr(0, arguments.find('=')),
                         arguments.substr(arguments.find('=') + 1));
    } else if (command == "force" || command == "result" || command == "exit") {
      server_.cancel();
      own_seat_ = kNobody;
      analysing_ = analysing_ && command == "force";
    } else if (command == "go" || command == "playother" || command == "analyze") {
      analysing_ = command == "analyze";
      analysing_ ? server_.cancel() : server_.finish();
      const Seat mover = open_line().to_move();
      own_seat_ = command == "playother" ? 1 - mover : mover;
      search_if_due();
    } else if (command == "new" || command == "setboard" || command == "undo" ||
               command == "remove") {
      server_.cancel();
      change_position(command, arguments);
    } else {
      return false;
    }
    return true;
  }

  void change_position(std::string_view command, std::string_view position) {
    if (command == "new") {
      server_.new_game();
      own_seat_ = 1;
      limits_.depth.reset();
      time_left_ = control_ ? control_->time : kUnknownTime;
      nodes_a_second_ = 0;
    }
    if (command == "undo" || command == "remove") {
      line_.undo(command == "undo" ? 1 : 2);
    } else {
      // If the position is invalid, `go` must not search the previous one.
      is_set_up_ = false;
      line_ = line_at(server_.game(), position);
      is_set_up_ = true;
    }
    if (analysing_) {
      search_if_due();
    }
  }

  void identify() {
    const ServerConfig& config = server_.config();
    server_.send(fmt::format(
        R"(feature myname="{} {}" variants="{}" setboard=1 usermove=1 ping=1 playother=1 )"
        "nps=1 colors=0 sigint=0 sigterm=0 done=0",
        config.name, config.version, variant()));
    for (const Option& option : config.options) {
      server_.send(
          fmt::format(R"(feature option="{} -string {}")", option.name(), *option.fallback()));
    }
    server_.send("feature done=1");
  }

  void user_move(std::string_view text) {
    // Only a move has to wait for the engine's own.
    if (!names_a_cell(text) || split_words(text).size() > 1) {
      throw InputError("unknown command");
    }
    server_.finish();
    const auto move = server_.game().parse_move(line_.state(), text);
    if (move && is_set_up_) {
      play(*move);
      search_if_due();
    } else {
      server_.send(fmt::format("Illegal move: {}", printable(text)));
    }
  }

  /// The host is the referee, so the game goes on while there is a legal move.
  [[nodiscard]] Line open_line() const {
    return without_endings_by_history(server_.config().game, line_);
  }

  void play(AnyMove move) {
    line_.play(move);
    if (const Line open = open_line(); open.to_move() == kNobody && !analysing_) {
      const Outcome outcome = open.outcome();
      const std::string_view decisive = outcome.won_by(0) ? "1-0" : "0-1";
      server_.send(
          fmt::format("{} {{{}}}", outcome.is_draw() ? "1/2-1/2" : decisive, outcome.reason));
    }
  }

  [[nodiscard]] Limits limits() const {
    Limits limits = limits_;
    if (const Seconds left = time_left_; !limits.time && left != kUnknownTime) {
      Clock& clock = limits.clocks.emplace_back(control_.value_or(TimeControl{0, left}));
      for (std::size_t move = 0; move < line_.moves().size() / 2; ++move) {
        clock.count_move();
      }
      clock.set_left(left);
    }
    if (const auto time = limits.search_time(); time && nodes_a_second_ > 0) {
      return {limits.depth,
              std::max<std::uint64_t>(std::llround(time->count() * nodes_a_second_), 1)};
    }
    return limits;
  }

  /// The answer changes `line_` on the search's thread, so every command that reads it waits first.
  void search_if_due() {
    const Line open = open_line();
    if (!is_set_up_ || open.to_move() == kNobody || (!analysing_ && open.to_move() != own_seat_)) {
      return;
    }
    SearchRequest request{.limits = limits(), .infinite = analysing_};
    request.report = [this, wanted = posting_ || analysing_](const SearchReport& found) {
      if (wanted && !found.lines.empty()) {
        report(found);
      }
    };
    if (!analysing_) {
      request.answer = [this, clocks = request.limits.clocks](const SearchReport& found) {
        // This is before the move, which a host may answer at once with its own reading.
        for (Clock clock : clocks) {
          clock.end_move(found.time);
          time_left_ = clock.left();
        }
        server_.send("move " + server_.game().move_text(found.move));
        play(found.move);
      };
    }
    server_.start_search(open, std::move(request));
  }

  void report(const SearchReport& found) {
    const Variation<AnyMove>& best = found.lines.front();
    const auto mate = moves_to_mate(best, server_.game().seats());
    const int score =
        mate ? *mate + (*mate > 0 ? kXboardMate : -kXboardMate) : to_centipawns(best.score);
    server_.send(fmt::format("{} {} {} {} {}", found.depth, score, std::lround(found.time / 10ms),
                             found.nodes, join(move_texts(server_.game(), best.moves), " ")));
  }

  Server& server_;
  Line line_;
  bool is_set_up_ = true;
  Seat own_seat_ = 1;
  bool analysing_ = false;
  bool posting_ = false;
  Limits limits_;
  std::optional<TimeControl> control_;
  std::atomic<Seconds> time_left_ = kUnknownTime;
  double nodes_a_second_ = 0;
};

}  // namespace

void serve_xboard(Server& server) { XboardServer(server).run(); }

}  // namespace ludolab::engines
