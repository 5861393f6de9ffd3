#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "ludolab/core/transcript.hpp"
#include "ludolab/engines/byo_yomi_clock.hpp"
#include "ludolab/engines/protocols.hpp"
#include "ludolab/engines/server.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {
namespace {

using Arguments = std::vector<std::string_view>;

std::string_view argument(const Arguments& arguments, std::size_t index) {
  if (index >= arguments.size()) {
    throw InputError("syntax error");
  }
  return arguments[index];
}

Seat seat_of(std::string_view colour) {
  const std::string word = lowercase(colour);
  if (word != "b" && word != "black" && word != "w" && word != "white") {
    throw InputError("syntax error");
  }
  return word.starts_with('b') ? 0 : 1;
}

double quantity_in(std::string_view text) {
  const auto number = parse_real(text);
  if (!number) {
    throw InputError("syntax error");
  }
  return std::clamp(*number, 0.0, 1e7);
}

std::string require(bool condition, const char* error) {
  if (!condition) {
    throw InputError(error);
  }
  return "";
}

class GtpServer {
 public:
  explicit GtpServer(Server& server)
      : server_(server), gtp_(server.config().game.conventions.gtp), line_(server.game()) {}

  void run() {
    server_.run([&](std::string_view text) { return handle(text.substr(0, text.find('#'))); },
                [&](std::string_view /*line*/, std::string_view error) { respond('?', error); });
  }

 private:
  struct Command {
    std::string_view name;
    std::string (*run)(GtpServer&, const Arguments&);
  };

  static std::span<const Command> commands();

  static const Command* find_command(std::string_view name) {
    for (const Command& command : commands()) {
      if (command.name == name) {
        return &command;
      }
    }
    return nullptr;
  }

  bool handle(std::string_view text) {
    std::string_view command = take_word(text);
    id_ = parse_integer(command) ? std::exchange(command, take_word(text)) : "";
    if (!command.empty()) {
      const Command* const known = find_command(command);
      if (known == nullptr) {
        throw InputError("unknown command");
      }
      respond('=', known->run(*this, split_words(text)));
    }
    return command != "quit";
  }

  void respond(char mark, std::string_view text) {
    server_.send(fmt::format("{}{} {}\n", mark, id_, text));
  }

  /// Returns the game with `seat` to move, after playing an omitted forced pass. Returns nothing
  /// if it is not that seat's turn.
  [[nodiscard]] std::optional<Line> line_for(Seat seat) const {
    Line line = line_;
    if (line.to_move() != seat && must_pass(line)) {
      line.play(line.legal_moves().front());
    }
    return line.to_move() == seat ? std::optional(line) : std::nullopt;
  }

  std::string play(const Arguments& arguments) {
    std::optional<Line> line = line_for(seat_of(argument(arguments, 0)));
    const std::string_view text = argument(arguments, 1);
    if (line_.to_move() == kNobody && equal_ignoring_case(text, "pass")) {
      advance_to(line_);
      return "";
    }
    const auto move =
        line ? server_.game().parse_move(line->state(), gtp_.coordinates.read(text)) : std::nullopt;
    require(move.has_value(), "illegal move");
    line->play(*move);
    advance_to(*line);
    return "";
  }

  /// One command may add a forced pass before its move, or nothing after the end of the game.
  void advance_to(const Line& line) {
    plies_before_commands_.push_back(line_.moves().size());
    line_ = line;
  }

  std::string generate(const Arguments& arguments, bool plays_it) {
    const Seat seat = seat_of(argument(arguments, 0));
    std::optional<Line> line = line_for(seat);
    if (!line) {
      require(line_.to_move() == kNobody, "it is the other colour's turn");
      if (plays_it) {
        advance_to(line_);
      }
      return "pass";
    }
    SearchReport result;
    SearchRequest request{.lines = 0, .report = [&](const SearchReport& found) { result = found; }};
    std::optional<ByoYomiClock>& clock = clocks_[seat];
    if (clock) {
      request.limits.clocks = {clock->for_search()};
    }
    server_.start_search(*line, request);
    server_.finish();
    if (plays_it) {
      line->play(result.move);
      advance_to(*line);
      if (clock) {
        clock->end_move(result.time);
      }
    }
    return gtp_.coordinates.write(server_.game().move_text(result.move));
  }

  /// Reads "MAIN BYO_YOMI STONES", where a byo-yomi without stones means no limit.
  std::string set_times(const Arguments& arguments) {
    const Seconds main(quantity_in(argument(arguments, 0)));
    const Seconds period(quantity_in(argument(arguments, 1)));
    const auto stones = static_cast<int>(quantity_in(argument(arguments, 2)));
    const bool is_unlimited = stones == 0 && (period > Seconds(0) || main == Seconds(0));
    full_clock_ = is_unlimited ? std::nullopt : std::optional(ByoYomiClock(main, period, stones));
    clocks_.fill(full_clock_);
    return "";
  }

  std::string set_time_left(const Arguments& arguments) {
    std::optional<ByoYomiClock>& clock = clocks_[seat_of(argument(arguments, 0))];
    ByoYomiClock reading = clock.value_or(ByoYomiClock());
    reading.set(Seconds(quantity_in(argument(arguments, 1))),
                static_cast<int>(quantity_in(argument(arguments, 2))));
    clock = reading;
    return "";
  }

  std::string clear() {
    server_.new_game();
    line_ = Line(server_.game());
    plies_before_commands_.clear();
    clocks_.fill(full_clock_);
    return "";
  }

  std::string undo() {
    require(!plies_before_commands_.empty(), "cannot undo");
    line_.undo(line_.moves().size() - plies_before_commands_.back());
    plies_before_commands_.pop_back();
    return "";
  }

  [[nodiscard]] std::string final_score() const {
    require(line_.to_move() == kNobody, "cannot score");
    const Outcome outcome = line_.outcome();
    if (outcome.won_by(0) == outcome.won_by(1)) {
      return "0";
    }
    const std::string position = server_.game().position_text(line_.state());
    return (outcome.won_by(0) ? "B+" : "W+") +
           (gtp_.margin == nullptr ? "" : std::to_string(gtp_.margin(position)));
  }

  /// Leaves out the diagram's empty lines, which would end the response.
  [[nodiscard]] std::string board() const {
    std::string text;
    for_each_line(server_.game().diagram(line_.state()),
                  [&](std::string_view line, int /*number*/) {
                    text += line.empty() ? "" : '\n' + std::string(line);
                  });
    return text;
  }

  Server& server_;
  const GtpConventions& gtp_;
  Line line_;
  std::vector<std::size_t> plies_before_commands_;  ///< for `undo`
  std::optional<ByoYomiClock> full_clock_;
  std::array<std::optional<ByoYomiClock>, 2> clocks_;
  std::string id_;
};

std::span<const GtpServer::Command> GtpServer::commands() {
  static constexpr auto kCommands = std::to_array<Command>({
      {"boardsize",
       [](auto& self, auto& words) {
         return require(argument(words, 0) == std::to_string(self.server_.config().game.board_size),
                        "unacceptable size");
       }},
      {"clear_board", [](auto& self, auto&) { return self.clear(); }},
      {"final_score", [](auto& self, auto&) { return self.final_score(); }},
      {"genmove", [](auto& self, auto& words) { return self.generate(words, true); }},
      {"known_command",
       [](auto&, auto& words) -> std::string {
         return find_command(argument(words, 0)) != nullptr ? "true" : "false";
       }},
      {"komi", [](auto&, auto&) -> std::string { return ""; }},
      {"list_commands", [](auto&, auto&) { return join(names_of(commands()), "\n"); }},
      {"list_games", [](auto& self, auto&) { return std::string(self.gtp_.name); }},
      {"name", [](auto& self, auto&) { return self.server_.config().name; }},
      {"play", [](auto& self, auto& words) { return self.play(words); }},
      {"protocol_version", [](auto&, auto&) -> std::string { return "2"; }},
      {"quit", [](auto&, auto&) -> std::string { return ""; }},
      {"reg_genmove", [](auto& self, auto& words) { return self.generate(words, false); }},
      {"set_game",
       [](auto& self, auto& words) {
         return require(argument(words, 0) == self.gtp_.name, "unsupported game");
       }},
      {"showboard", [](auto& self, auto&) { return self.board(); }},
      {"time_left", [](auto& self, auto& words) { return self.set_time_left(words); }},
      {"time_settings", [](auto& self, auto& words) { return self.set_times(words); }},
      {"undo", [](auto& self, auto&) { return self.undo(); }},
      {"version", [](auto& self, auto&) { return self.server_.config().version; }},
  });
  return kCommands;
}

}  // namespace

void serve_gtp(Server& server) { GtpServer(server).run(); }

}  // namespace ludolab::engines
