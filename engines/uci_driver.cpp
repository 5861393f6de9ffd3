
#include <fmt/format.h>

#include "ludolab/core/line.hpp"
#include "ludolab/engines/driver.hpp"
#include "ludolab/engines/protocol.hpp"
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

/// A Xiangqi move with `shift` added to its ranks.
std::string with_ranks_shifted(std::string_view move, int shift) {
  std::string shifted;
  while (!move.empty()) {
    if (const auto rank = take_number(move)) {
      shifted += std::to_string(std::int64_t{*rank} + shift);
    } else {
      shifted += move.front();
      move.remove_prefix(1);
    }
  }
  return shifted;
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

  void greet() override {
    dialogue.send(greeting_of(dialect_));
    const std::string end = fmt::format("{}ok", greeting_of(dialect_));
    for (std::string text; (text = dialogue.receive()) != end;) {
      const Words line(text);
      if (line.first() == "option") {
        offered_.push_back(option_from(line));
      } else if (line.first() == "id" && line.word("id") == "name") {
        profile.name = line.text("name");
      }
    }
    set_if_offered("UCI_Variant", dialect_ == Dialect::kUgi ? "" : "xiangqi");
    set_if_offered("usemillisec", dialect_ == Dialect::kUcci ? "true" : "");
    set_if_offered("UGI_Game", game_spec);
    set_if_offered("UGI_LegalMoves", "true");
    for (const auto& [name, value] : checked_options(offered_)) {
      set(name, value);
    }
    profile.has_multipv = offers("MultiPV");
    // UCCI counts seconds unless an engine offers otherwise. Engines for many variants don't.
    profile.counts_whole_seconds =
        dialect_ == Dialect::kUcci && !offers("usemillisec") && !offers("UCI_Variant");
    synchronise();
  }

  /// At the start, no move is legal in both numberings.
  void examine() override {
    if (dialect_ == Dialect::kUci) {
      dialogue.send("position startpos");
      dialogue.send("go depth 1 movetime 100");
      std::string answer;
      while (Words(answer = dialogue.receive()).first() != "bestmove") {
      }
      const std::string_view move = Words(answer).word("bestmove");
      profile.ranks_from_one =
          game.parse_move(game.start(), with_ranks_shifted(move, -1)).has_value();
      if (!profile.ranks_from_one && !game.parse_move(game.start(), move)) {
        profile.doubt = fmt::format("it played {}, which is no first move in Xiangqi", quote(move));
      }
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

  void catch_up(const Turn<AnyGame>& turn) override {
    if (turn.lines > 1) {
      set_if_offered("MultiPV", std::to_string(turn.lines));
    }
    const std::string set_up = set_up_text(game, turn.start);
    dialogue.send(fmt::format("position {}{}{}", set_up.empty() ? "startpos" : "fen " + set_up,
                              turn.history.empty() ? "" : " moves", spelt(turn.history)));
    synchronise();
    go_ = "go" + time_limits(turn);
    if (const auto depth = turn.limits.depth) {
      go_ += fmt::format(" depth {}", *depth);
    }
    if (const auto nodes = turn.limits.nodes) {
      go_ += fmt::format(" nodes {}", *nodes);
    }
    if (offers("UGI_LegalMoves")) {
      go_ += " searchmoves" + spelt(game.legal_moves(turn.state));
    }
  }

  Choice<AnyMove> think(const Turn<AnyGame>& turn) override {
    dialogue.send(go_);
    Choice<AnyMove> choice;
    for (;;) {
      const std::string text = dialogue.receive();
      const Words line(std::string_view(text).substr(0, text.find(" string ")));
      if (line.first() == "info") {
        hear_info(line, turn, choice);
      } else if (line.first() == "bestmove" || line.first() == "nobestmove") {
        if (line.has("resign")) {
          resign();
        }
        choice.move = legal_move(turn, as_ours(line.word("bestmove")), line.word("bestmove"));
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

  /// Each after a space.
  [[nodiscard]] std::string spelt(std::span<const AnyMove> moves) const {
    std::string text;
    for (const std::string& move : move_texts(game, moves)) {
      text += ' ' + (profile.ranks_from_one ? with_ranks_shifted(move, 1) : move);
    }
    return text;
  }

  [[nodiscard]] std::string as_ours(std::string_view move) const {
    return profile.ranks_from_one ? with_ranks_shifted(move, -1) : std::string(move);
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
    const Seconds unit = profile.counts_whole_seconds ? 1000ms : 1ms;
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

  void hear_info(const Words& info, const Turn<AnyGame>& turn, Choice<AnyMove>& choice) const {
    choice.nodes = std::max<std::int64_t>(info.number("nodes").value_or(choice.nodes), 0);
    const std::int64_t rank = info.number("multipv").value_or(1);
    const std::optional<double> score = exact_score(info);
    if (rank == 1 && (score || !choice.score)) {
      choice.score = score;
      choice.depth = plausible_depth(info.number("depth").value_or(choice.depth));
    }
    if (score && rank >= 1 &&
        rank <= std::min<std::int64_t>(turn.lines, std::ssize(choice.lines) + 1)) {
      choice.lines.resize(std::max<std::size_t>(choice.lines.size(), rank));
      const auto mate = info.number("mate");
      choice.lines[rank - 1] = {
          *score, legal_start_of(info.rest("pv"), turn.state),
          mate ? std::optional(plies_to_mate(*mate, game.seats())) : std::nullopt};
    }
  }

  [[nodiscard]] std::vector<AnyMove> legal_start_of(std::span<const std::string_view> variation,
                                                    AnyState state) const {
    std::vector<AnyMove> moves;
    for (const std::string_view text : variation) {
      const auto move = game.parse_move(state, as_ours(text));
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
  std::string go_;  ///< composed off the clock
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
