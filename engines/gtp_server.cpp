#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "ludolab/core/transcript.hpp"
#include "ludolab/engines/host.hpp"
#include "ludolab/engines/protocol.hpp"
#include "ludolab/util/error.hpp"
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

std::string require(bool condition, const char* complaint) {
  if (!condition) {
    throw InputError(complaint);
  }
  return "";
}

class GtpServer {
 public:
  explicit GtpServer(Host& host) : host_(host), line_(host.game()) {}

  void run() {
    host_.run([&](std::string_view text) { return obey(text.substr(0, text.find('#'))); },
              [&](std::string_view /*line*/, std::string_view error) { respond('?', error); });
  }

 private:
  bool obey(std::string_view text) {
    std::string_view command = take_word(text);
    id_ = parse_integer(command) ? std::exchange(command, take_word(text)) : "";
    if (!command.empty()) {
      const auto handler = commands_.find(command);
      require(handler != commands_.end(), "unknown command");
      respond('=', handler->second(split_words(text)));
    }
    return command != "quit";
  }

  void respond(char mark, std::string_view text) {
    host_.say(fmt::format("{}{} {}\n", mark, id_, text));
  }

  /// The game with the seat to move, after the other's forced pass if that was left out.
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
      return "";
    }
    const auto move = line ? host_.game().parse_move(line->state(), text) : std::nullopt;
    require(move.has_value(), "illegal move");
    line->play(*move);
    line_ = *line;
    return "";
  }

  std::string generate(const Arguments& arguments, bool plays_it) {
    const Seat seat = seat_of(argument(arguments, 0));
    std::optional<Line> line = line_for(seat);
    if (!line) {
      require(line_.to_move() == kNobody, "it is the other colour's turn");
      return "pass";
    }
    AnyMove move{};
    Request request{.lines = 0, .report = [&](const Thought& thought) { move = thought.move; }};
    if (clocks_[seat]) {
      request.limits.clocks = {*clocks_[seat]};
    }
    host_.think(*line, request);
    host_.finish();
    if (plays_it) {
      line->play(move);
      line_ = *line;
    }
    return host_.game().move_text(move);
  }

  /// "MAIN BYO_YOMI STONES", where a byo-yomi without stones means no limit.
  std::string set_times(const Arguments& arguments) {
    const Seconds main(quantity_in(argument(arguments, 0)));
    const Seconds period(quantity_in(argument(arguments, 1)));
    const auto stones = static_cast<int>(quantity_in(argument(arguments, 2)));
    clocks_.fill(Clock(main > Seconds(0) ? TimeControl{0, main} : TimeControl{stones, period}));
    if (stones == 0 && (period > Seconds(0) || main == Seconds(0))) {
      clocks_ = {};
    }
    return "";
  }

  std::string set_time_left(const Arguments& arguments) {
    clocks_[seat_of(argument(arguments, 0))].emplace(
        TimeControl{static_cast<int>(quantity_in(argument(arguments, 2))),
                    Seconds(quantity_in(argument(arguments, 1)))});
    return "";
  }

  std::string clear() {
    host_.new_game();
    line_ = Line(host_.game());
    return "";
  }

  std::string undo() {
    require(!line_.moves().empty(), "cannot undo");
    line_.undo(1);
    return "";
  }

  [[nodiscard]] std::string final_score() const {
    require(line_.to_move() == kNobody, "cannot score");
    const std::string position = host_.game().position_text(line_.state());
    const std::string_view cells = split_words(position).front();
    const auto lead = std::ranges::count(cells, 'X') - std::ranges::count(cells, 'O');
    return lead == 0 ? "0"
                     : fmt::format("{}+{}", lead > 0 ? 'B' : 'W',
                                   std::abs(lead) + std::ranges::count(cells, '-'));
  }

  /// An empty line would end the response.
  [[nodiscard]] std::string board() const {
    std::string text;
    for_each_line(host_.game().diagram(line_.state()), [&](std::string_view line, int /*number*/) {
      text += line.empty() ? "" : '\n' + std::string(line);
    });
    return text;
  }

  [[nodiscard]] std::string command_list() const {
    std::string text;
    for (const auto& [name, handler] : commands_) {
      text += fmt::format("{}\n", name);
    }
    return std::string(trim(text));
  }

  Host& host_;
  Line line_;
  std::array<std::optional<Clock>, 2> clocks_;
  std::string id_;
  const std::map<std::string_view, std::function<std::string(const Arguments&)>> commands_ = {
      {"protocol_version", [](auto&) { return "2"; }},
      {"name", [this](auto&) { return host_.service().name; }},
      {"version", [this](auto&) { return host_.service().version; }},
      {"known_command",
       [this](auto& words) { return fmt::to_string(commands_.contains(argument(words, 0))); }},
      {"list_commands", [this](auto&) { return command_list(); }},
      {"list_games", [](auto&) { return "Othello"; }},
      {"set_game",
       [](auto& words) { return require(argument(words, 0) == "Othello", "unsupported game"); }},
      {"boardsize",
       [](auto& words) { return require(argument(words, 0) == "8", "unacceptable size"); }},
      {"komi", [](auto&) { return ""; }},
      {"clear_board", [this](auto&) { return clear(); }},
      {"play", [this](auto& words) { return play(words); }},
      {"genmove", [this](auto& words) { return generate(words, true); }},
      {"reg_genmove", [this](auto& words) { return generate(words, false); }},
      {"undo", [this](auto&) { return undo(); }},
      {"time_settings", [this](auto& words) { return set_times(words); }},
      {"time_left", [this](auto& words) { return set_time_left(words); }},
      {"final_score", [this](auto&) { return final_score(); }},
      {"showboard", [this](auto&) { return board(); }},
      {"quit", [](auto&) { return ""; }}};
};

}  // namespace

void serve_gtp(Host& host) { GtpServer(host).run(); }

}  // namespace ludolab::engines
