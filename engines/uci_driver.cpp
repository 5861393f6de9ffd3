#include <fmt/core.h>

#include "ludolab/core/line.hpp"
#include "ludolab/engines/driver.hpp"
#include "ludolab/engines/protocols.hpp"
#include "ludolab/engines/uci_words.hpp"
#include "ludolab/search/centipawns.hpp"
#include "ludolab/selfplay/agent.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::engines {
namespace {

using namespace std::chrono_literals;

Option option_from(const Words& line) {
  // UCCI has no keyword before the name.
  const std::string name = line.text(line.word("option") == "name" ? "name" : "option", {"type"});
  const std::string_view type = line.word("type");
  if (type == "check") {
    return Option::flag(name, false, "");
  }
  std::vector<std::string> choices;
  for (auto rest = line.rest("type"); type == "combo" && !rest.empty(); rest = rest.subspan(1)) {
    if (rest.front() == "var") {
      choices.push_back(Words::joined(rest.subspan(1), {"var", "default"}));
    }
  }
  return choices.empty() ? numeric_option(name, line.word("min"), line.word("max"))
                         : Option::choice(name, choices, choices.front(), "");
}

std::optional<double> exact_score(const Words& info) {
  if (info.has("lowerbound") || info.has("upperbound")) {
    return std::nullopt;
  }
  if (const auto mate = info.number("mate")) {
    return *mate > 0 ? 1 : 0;
  }
  const auto centipawns = parse_real(info.word(info.has("cp") ? "cp" : "score"));
  return centipawns ? std::optional(from_centipawns(*centipawns)) : std::nullopt;
}

class UciDriver final : public Driver {
 public:
  UciDriver(const Connection& connection, Dialect dialect)
      : Driver(connection), dialect_(dialect) {}

  void handshake() override {
    dialogue.send(handshake_command(dialect_));
    const std::string end = fmt::format("{}ok", handshake_command(dialect_));
    for (std::string text; (text = dialogue.receive()) != end;) {
      const Words line(text);
      if (line.first() == "option") {
        offered_.push_back(option_from(line));
      } else if (line.first() == "id" && line.word("id") == "name") {
        capabilities.name = line.text("name");
      }
    }
    set_if_offered("UCI_Variant", dialect_ == Dialect::kUgi ? "" : binding.conventions.uci.variant);
    set_if_offered("usemillisec", dialect_ == Dialect::kUcci ? "true" : "");
    set_if_offered("UGI_Game", binding.spec);
    set_if_offered("UGI_LegalMoves", "true");
    for (const auto& [name, value] : checked_options(offered_)) {
      set(name, value);
    }
    capabilities.has_multipv = offers("MultiPV");
    // UCCI counts seconds unless an engine offers otherwise. Multi-variant engines count
    // milliseconds.
    capabilities.counts_whole_seconds =
        dialect_ == Dialect::kUcci && !offers("usemillisec") && !offers("UCI_Variant");
    synchronise();
  }

  /// Asks for a trial move to see which coordinates the engine uses.
  void probe() override {
    const Coordinates& alternative = binding.conventions.uci.alternative;
    if (dialect_ != Dialect::kUci || alternative.from_protocol == nullptr) {
      return;
    }
    dialogue.send("position startpos");
    dialogue.send("go depth 1 movetime 100");
    std::string answer;
    while (Words(answer = dialogue.receive()).first() != "bestmove") {
    }
    const std::string_view move = Words(answer).word("bestmove");
    if (game.parse_move(game.start(), alternative.read(move))) {
      capabilities.coordinates = alternative;
    } else if (!game.parse_move(game.start(), move)) {
      capabilities.probe_error = fmt::format("it played {}, which is not a first move in {}",
                                             quote(move), binding.conventions.title);
    }
  }

  void begin_game(const Turn<AnyGame>& /*turn*/) override {
    if (dialect_ == Dialect::kUcci && offers("newgame")) {
      set("newgame", "");
    } else {
      dialogue.send(dialect_ == Dialect::kUgi ? "uginewgame" : "ucinewgame");
    }
    synchronise();
  }

  void send_position(const Turn<AnyGame>& turn) override {
    if (turn.lines > 1) {
      set_if_offered("MultiPV", std::to_string(turn.lines));
    }
    const std::string set_up = set_up_text(game, turn.start);
    dialogue.send(fmt::format("position {}{}{}", set_up.empty() ? "startpos" : "fen " + set_up,
                              turn.history.empty() ? "" : " moves", moves_text(turn.history)));
    synchronise();
    go_ = "go" + time_limits(turn);
    if (const auto depth = turn.limits.depth) {
      go_ += fmt::format(" depth {}", *depth);
    }
    if (const auto nodes = turn.limits.nodes) {
      go_ += fmt::format(" nodes {}", *nodes);
    }
    if (offers("UGI_LegalMoves")) {
      go_ += " searchmoves" + moves_text(game.legal_moves(turn.state));
    }
  }

  Choice<AnyMove> think(const Turn<AnyGame>& turn) override {
    dialogue.send(go_);
    Choice<AnyMove> choice;
    for (;;) {
      const std::string text = dialogue.receive();
      const Words line(std::string_view(text).substr(0, text.find(" string ")));
      if (line.first() == "info") {
        parse_info(line, turn, choice);
      } else if (line.first() == "bestmove" || line.first() == "nobestmove") {
        if (line.has("resign")) {
          resign();
        }
        choice.move = legal_move(turn, capabilities.coordinates.read(line.word("bestmove")),
                                 line.word("bestmove"));
        return choice;
      }
    }
  }

 private:
  [[nodiscard]] bool offers(std::string_view name) const {
    return std::ranges::count(offered_, name, &Option::name) > 0;
  }

  void set(std::string_view name, std::string_view value) {
    const bool bare = dialect_ == Dialect::kUcci;
    std::string command = fmt::format("setoption {}{}", bare ? "" : "name ", name);
    if (!value.empty()) {
      command += fmt::format(" {}{}", bare ? "" : "value ", value);
    }
    dialogue.send(command);
  }

  /// Leaves an option alone if the user sets it.
  void set_if_offered(std::string_view name, std::string_view value) {
    const auto is_it = [&](const Spec::Setting& own) {
      return equal_ignoring_case(own.name, name);
    };
    if (offers(name) && !value.empty() && std::ranges::none_of(options, is_it)) {
      set(name, find_option(offered_, name, "the engine").canonical(value));
    }
  }

  void synchronise() {
    dialogue.send("isready");
    dialogue.await("readyok");
  }

  /// Writes the moves in the engine's coordinates, each after a space.
  [[nodiscard]] std::string moves_text(std::span<const AnyMove> moves) const {
    std::string text;
    for (const std::string& move : move_texts(game, moves)) {
      text += ' ' + capabilities.coordinates.write(move);
    }
    return text;
  }

  [[nodiscard]] std::string time_limits(const Turn<AnyGame>& turn) const {
    if (dialect_ == Dialect::kUcci) {
      return ucci_time_limits(turn.limits);
    }
    const std::vector<Clock>& clocks = turn.limits.clocks;
    std::string times;
    std::string increments;
    for (Seat seat = 0; seat < game.seats() && !clocks.empty(); ++seat) {
      const Clock& clock = clock_of(turn.limits, seat - game.to_move(turn.state), game.seats());
      const std::string side =
          dialect_ == Dialect::kUgi ? fmt::format("p{}", seat + 1) : std::string(1, "wb"[seat]);
      times += fmt::format(" {}time {}", side, in_units(clock.left(), 1ms));
      increments += fmt::format(" {}inc {}", side, std::lround(clock.control().increment / 1ms));
    }
    std::string text = times + increments;
    if (!clocks.empty() && clocks.front().moves_to_go() > 0) {
      text += fmt::format(" movestogo {}", clocks.front().moves_to_go());
    }
    if (const auto time = turn.limits.time) {
      text += fmt::format(" movetime {}", in_units(*time, 1ms));
    }
    return text;
  }

  /// UCCI has no time for one move, and a clock has either an increment or periods.
  [[nodiscard]] std::string ucci_time_limits(const Limits& limits) const {
    const Seconds unit = capabilities.counts_whole_seconds ? 1000ms : 1ms;
    if (const auto time = time_for_one_move(limits)) {
      return fmt::format(" time {} movestogo 1", in_units(*time, unit));
    }
    std::string text;
    for (int later = 0; later < 2 && !limits.clocks.empty(); ++later) {
      const Clock& clock = clock_of(limits, later, 2);
      const std::string_view whose = later == 0 ? "" : "opp";
      text += fmt::format(" {}time {} {}", whose, in_units(clock.left(), unit), whose);
      text +=
          clock.moves_to_go() > 0
              ? fmt::format("movestogo {}", clock.moves_to_go())
              : fmt::format("increment {}", std::floor(clock.control().increment / unit + 1e-6));
    }
    return text;
  }

  void parse_info(const Words& info, const Turn<AnyGame>& turn, Choice<AnyMove>& choice) const {
    choice.nodes = std::max<std::int64_t>(info.number("nodes").value_or(choice.nodes), 0);
    const std::int64_t rank = info.number("multipv").value_or(1);
    const std::optional<double> score = exact_score(info);
    if (rank == 1 && (score || !choice.score)) {
      choice.score = score;
      choice.depth = clamp_depth(info.number("depth").value_or(choice.depth));
    }
    if (score && rank >= 1 &&
        rank <= std::min<std::int64_t>(turn.lines, std::ssize(choice.lines) + 1)) {
      choice.lines.resize(std::max<std::size_t>(choice.lines.size(), rank));
      const auto mate = info.number("mate");
      choice.lines[rank - 1] = {
          *score, legal_prefix_of(info.rest("pv"), turn.state),
          mate ? std::optional(plies_to_mate(*mate, game.seats())) : std::nullopt};
    }
  }

  [[nodiscard]] std::vector<AnyMove> legal_prefix_of(std::span<const std::string_view> variation,
                                                     AnyState state) const {
    std::vector<AnyMove> moves;
    for (const std::string_view text : variation) {
      const auto move = game.parse_move(state, capabilities.coordinates.read(text));
      if (!move) {
        break;
      }
      moves.push_back(*move);
      game.play(state, *move);
    }
    return moves;
  }

  Dialect dialect_;
  std::vector<Option> offered_;
  std::string go_;  ///< the `go` command, built before the clock starts
};

}  // namespace

std::unique_ptr<Driver> drive_uci(const Connection& connection) {
  return std::make_unique<UciDriver>(connection, Dialect::kUci);
}

std::unique_ptr<Driver> drive_ucci(const Connection& connection) {
  return std::make_unique<UciDriver>(connection, Dialect::kUcci);
}

std::unique_ptr<Driver> drive_ugi(const Connection& connection) {
  return std::make_unique<UciDriver>(connection, Dialect::kUgi);
}

}  // namespace ludolab::engines
