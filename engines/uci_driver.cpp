#include <algorithm>
#include <array>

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

std::optional<double> centipawns_in(const Words& info) {
  return parse_real(info.word(info.has("cp") ? "cp" : "score"));
}

std::string own_score_in(const Words& info) {
  const auto mate = info.number("mate");
  return mate ? fmt::format("mate {}", *mate)
              : fmt::format("cp {}", centipawns_in(info).value_or(0));
}

std::optional<double> exact_score(const Words& info) {
  if (info.has("lowerbound") || info.has("upperbound")) {
    return std::nullopt;
  }
  if (const auto mate = info.number("mate")) {
    return *mate > 0 ? 1 : 0;
  }
  const auto centipawns = centipawns_in(info);
  return centipawns ? std::optional(from_centipawns(*centipawns)) : std::nullopt;
}

class UciDriver final : public Driver {
 public:
  UciDriver(const Connection& connection, UciFamily protocol)
      : Driver(connection), protocol_(protocol) {}

  void handshake() override {
    dialogue.send(handshake_command(protocol_));
    const std::string end = fmt::format("{}ok", handshake_command(protocol_));
    for (std::string text; (text = dialogue.receive()) != end;) {
      const Words line(text);
      if (line.first() == "option") {
        offered_.push_back(option_from(line));
      } else if (line.first() == "id" && line.word("id") == "name") {
        capabilities.name = line.text("name");
      }
    }
    set_if_offered("UCI_Variant",
                   protocol_ == UciFamily::kUgi ? "" : binding.conventions.uci.variant);
    set_if_offered("usemillisec", protocol_ == UciFamily::kUcci ? "true" : "");
    set_if_offered("UGI_Game", binding.spec);
    set_if_offered("UGI_LegalMoves", "true");
    for (const auto& [name, value] : checked_options(offered_)) {
      set(name, value);
    }
    capabilities.has_multipv = offers("MultiPV");
    // UGI's engines are written to one specification, for games that may have chance or secrets.
    capabilities.needs_trials = protocol_ != UciFamily::kUgi;
    capabilities.limits.stop_command = "stop";
    if (protocol_ == UciFamily::kUcci) {
      capabilities.takes_recent_moves = true;
      // Its `go` takes one kind of limit.
      capabilities.limits.depth_with_nodes = false;
      capabilities.limits.depth_with_time = capabilities.limits.nodes_with_time = false;
      // UCCI counts seconds unless an engine offers otherwise. Multi-variant engines count
      // milliseconds.
      capabilities.limits.may_count_milliseconds = true;
      capabilities.limits.fractions_of_seconds = offers("usemillisec") || offers("UCI_Variant") ||
                                                 capabilities.dialect.counts_milliseconds;
    }
    synchronise();
  }

  void begin_game(const Turn<AnyGame>& /*turn*/) override {
    if (protocol_ == UciFamily::kUcci && offers("newgame")) {
      set("newgame", "");
    } else {
      dialogue.send(protocol_ == UciFamily::kUgi ? "uginewgame" : "ucinewgame");
    }
    synchronise();
  }

  void send_position(const Turn<AnyGame>& turn) override {
    if (turn.lines > 1) {
      set_if_offered("MultiPV", std::to_string(turn.lines));
    }
    const std::string set_up = set_up_text(game, turn.start);
    const std::string start =
        set_up.empty() ? "startpos" : "fen " + capabilities.dialect.write_position(set_up);
    dialogue.send(fmt::format("position {}{}{}", start, turn.history.empty() ? "" : " moves",
                              moves_text(turn.history)));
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
    has_searched_ = false;
    variations_.clear();
    Choice<AnyMove> choice;
    for (;;) {
      const std::string text = dialogue.receive();
      const std::size_t free_text = std::min(text.find(" string "), text.find(" message "));
      const Words line(std::string_view(text).substr(0, free_text));
      if (line.first() == "info") {
        parse_info(line, turn, choice);
        has_searched_ = has_searched_ || choice.depth > 0 || choice.nodes > 0;
      } else if (line.first() == "bestmove" || line.first() == "nobestmove") {
        choice.move = best_move(line, turn, choice.score);
        read_variations(variations_, turn, choice);
        return choice;
      }
    }
  }

  bool has_stopped_playing() override {
    return !has_searched_ && answers_only("isready", "readyok");
  }

  PerftSyntax perft_syntax() override {
    return {{"go perft {}", "perft {}", "divide {}"}, "isready", "readyok"};
  }

 private:
  [[nodiscard]] AnyMove best_move(const Words& line, const Turn<AnyGame>& turn,
                                  std::optional<double> score) const {
    constexpr std::array<std::string_view, 5> kNoMove = {"", "(none)", "none", "null", "0000"};
    if (line.has("resign")) {
      resign();
    }
    const std::string_view move = line.word("bestmove");
    if (std::ranges::count(kNoMove, lowercase(move)) > 0) {
      // These protocols have no other way to claim a draw.
      throw Forfeit(!score || is_level(*score) ? kDrawClaimReason : kRefusalReason,
                    fmt::format("it found no move in {}", game.position_text(turn.state)));
    }
    return legal_move(turn, capabilities.dialect.coordinates.read(move), move);
  }

  [[nodiscard]] bool offers(std::string_view name) const {
    return std::ranges::count(offered_, name, &Option::name) > 0;
  }

  void set(std::string_view name, std::string_view value) {
    const bool bare = protocol_ == UciFamily::kUcci;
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
      text += ' ' + capabilities.dialect.coordinates.write(move);
    }
    return text;
  }

  [[nodiscard]] std::string time_limits(const Turn<AnyGame>& turn) const {
    if (protocol_ == UciFamily::kUcci) {
      return ucci_time_limits(turn.limits);
    }
    const std::vector<Clock>& clocks = turn.limits.clocks;
    std::string times;
    std::string increments;
    for (Seat seat = 0; seat < game.seats() && !clocks.empty(); ++seat) {
      const Clock& clock = clock_of(turn.limits, seat - game.to_move(turn.state), game.seats());
      const std::string side =
          protocol_ == UciFamily::kUgi ? fmt::format("p{}", seat + 1) : std::string(1, "wb"[seat]);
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
    const Seconds unit = capabilities.limits.fractions_of_seconds ? 1ms : 1000ms;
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

  void parse_info(const Words& info, const Turn<AnyGame>& turn, Choice<AnyMove>& choice) {
    choice.nodes = std::max<std::int64_t>(info.number("nodes").value_or(choice.nodes), 0);
    const std::int64_t rank = info.number("multipv").value_or(1);
    const std::optional<double> score = exact_score(info);
    if (rank == 1 && (score || !choice.score)) {
      choice.score = score;
      choice.own_score = score ? own_score_in(info) : "";
      choice.depth = clamp_depth(info.number("depth").value_or(choice.depth));
    }
    if (!score || rank < 1 ||
        rank > std::min<std::int64_t>(std::max(turn.lines, 1), std::ssize(choice.lines) + 1)) {
      return;
    }
    choice.lines.resize(std::max<std::size_t>(choice.lines.size(), rank));
    variations_.resize(choice.lines.size());
    const auto mate = info.number("mate");
    choice.lines[rank - 1] = {
        *score, {}, mate ? std::optional(plies_to_mate(*mate, game.seats())) : std::nullopt};
    if (info.has("pv")) {
      variations_[rank - 1] = info.text("pv");
    }
    if (rank == 1 && info.has("pv")) {
      report_progress(variations_, turn, choice);
    }
  }

  UciFamily protocol_;
  std::vector<Option> offered_;
  std::vector<std::string> variations_;  ///< of this search, as the engine wrote them
  bool has_searched_ = false;            ///< since the last `go`
  std::string go_;                       ///< the `go` command, built before the clock starts
};

}  // namespace

std::unique_ptr<Driver> drive_uci(const Connection& connection) {
  return std::make_unique<UciDriver>(connection, UciFamily::kUci);
}

std::unique_ptr<Driver> drive_ucci(const Connection& connection) {
  return std::make_unique<UciDriver>(connection, UciFamily::kUcci);
}

std::unique_ptr<Driver> drive_ugi(const Connection& connection) {
  return std::make_unique<UciDriver>(connection, UciFamily::kUgi);
}

}  // namespace ludolab::engines
