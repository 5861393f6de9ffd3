#include <algorithm>
#include <cstdlib>
#include <map>

#include <fmt/core.h>

#include "ludolab/core/line.hpp"
#include "ludolab/core/transcript.hpp"
#include "ludolab/engines/driver.hpp"
#include "ludolab/engines/protocols.hpp"
#include "ludolab/search/centipawns.hpp"
#include "ludolab/selfplay/agent.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {
namespace {

using namespace std::chrono_literals;

/// The protocol's wait for more features, unless the engine says done=0.
constexpr Seconds kTimeForFeatures = 2s;
/// An engine that claims a result may still move, and the referee alone ends games.
constexpr Seconds kTimeAfterAClaim = 1s;

/// Removes the next NAME=VALUE or NAME="SOME WORDS" from `text`.
std::pair<std::string, std::string> take_feature(std::string_view& text) {
  const std::string name(trim(text.substr(0, text.find('='))));
  text.remove_prefix(std::min(text.find('='), text.size() - 1) + 1);
  if (!text.starts_with('"')) {
    return {name, std::string(take_word(text))};
  }
  const std::string_view value = text.substr(1, text.find('"', 1) - 1);
  text = trim(text.substr(std::min(value.size() + 2, text.size())));
  return {name, std::string(value)};
}

/// Reads "NAME -spin VALUE MIN MAX" and the like.
Option option_in_feature(std::string_view feature) {
  const std::size_t dash = std::min(feature.find(" -"), feature.size());
  const std::string name(feature.substr(0, dash));
  const auto words = split_words(feature.substr(dash));
  if (words.size() == 4 && (words[0] == "-spin" || words[0] == "-slider")) {
    return numeric_option(name, words[2], words[3]);
  }
  const bool is_flag = !words.empty() && words[0] == "-check";
  return is_flag ? Option::flag(name, false, "") : Option::text(name, {}, "");
}

std::string level_command(const TimeControl& control) {
  const auto seconds = in_units(control.time, 1s);
  return fmt::format("level {} {}:{:02} {}", control.moves, seconds / 60, seconds % 60,
                     control.increment.count());
}

bool is_a_claim(std::string_view word) {
  return word == "1-0" || word == "0-1" || word == "1/2-1/2";
}

/// The protocol adds the moves to 100,000. Older engines subtract the plies from a round number, as
/// in SjaakII's 15,997, and cutechess reads such scores as mates too.
std::optional<std::int64_t> moves_to_mate_in(std::int64_t score) {
  if (score >= kXboardMate || score <= -kXboardMate) {
    return score - (score > 0 ? kXboardMate : -kXboardMate);
  }
  const std::int64_t plies = 1000 - std::abs(score) % 1000;
  if (std::abs(score) <= 9900 || plies >= 100) {
    return std::nullopt;
  }
  return (score > 0 ? 1 : -1) * ((plies + 1) / 2);
}

class XboardDriver final : public Driver {
 public:
  using Driver::Driver;

  void handshake() override {
    dialogue.send("xboard");
    dialogue.send("protover 2");
    read_features();
    const std::string_view variant = binding.conventions.xboard.variant;
    const auto variants = split(features_["variants"], ',');
    if (!features_["variants"].empty() &&
        std::count(variants.begin(), variants.end(), variant) == 0) {
      throw InputError(fmt::format("the engine does not offer the variant {}", variant));
    }
    capabilities.name = features_["myname"];
    capabilities.takes_positions = capabilities.takes_positions && has("setboard");
    capabilities.usual_position_form = binding.conventions.xboard.write_position;
    // Without `ping`, late output of one game cannot be told from that of the next.
    capabilities.supports_reuse = features_["reuse"] != "0" && has("ping");
    capabilities.keeps_a_board = true;
    capabilities.supports_ping = has("ping");
    capabilities.limits.nodes = has("nps");
    capabilities.limits.nodes_with_time = false;
    capabilities.limits.fractions_of_seconds = features_["time"] != "0";
    capabilities.limits.stop_command = "?";
    send_options();
    synchronise();
  }

  void begin_game(const Turn<AnyGame>& turn) override {
    const std::vector<Clock>& clocks = turn.limits.clocks;
    set_up(turn);
    // The engine counts the opening's moves towards a period, as the referee does.
    // If a game's start has moved on, the two counts differ, and it is told no periods.
    const int period = clocks.empty() ? 0 : clocks.front().control().moves;
    counts_periods_ = period > 1 && clocks.front().moves_to_go() ==
                                        period - static_cast<int>(turn.history.size() / 2) % period;
    if (counts_periods_) {
      send_limits(turn.limits);
    }
  }

  void send_position(const Turn<AnyGame>& turn) override {
    if (game.hash(turn.start) != start_hash_) {
      begin_game(turn);
    } else if (is_playing_) {
      synchronise();
    }
    const auto moves = turn.history.subspan(plies_known_);
    plies_known_ = turn.history.size() + 1;
    // Some engines ignore `time` in force mode, so one that is playing is just sent the reply.
    if (std::exchange(is_playing_, true) && claim_.empty() && moves.size() == 1) {
      send_clocks(turn.limits);
      command_to_move_ = move_command(moves.front());
      return;
    }
    dialogue.send("force");
    for (const AnyMove move : moves) {
      dialogue.send(move_command(move));
    }
    // Sent earlier, the time control would gain time from each of these moves.
    if (!counts_periods_) {
      send_limits(turn.limits);
    }
    send_clocks(turn.limits);
    synchronise();
    command_to_move_ = "go";
  }

  Choice<AnyMove> think(const Turn<AnyGame>& turn) override {
    auto choice = ask_for_move(command_to_move_, turn);
    // Some engines stop playing when they claim a result, but go on if they are told to.
    if (!choice && command_to_move_ != "go") {
      choice = ask_for_move("go", turn);
    }
    if (!choice) {
      throw Forfeit(claims_a_draw() ? kDrawClaimReason : kRefusalReason,
                    fmt::format("it claimed {} and would not move", quote(claim_)));
    }
    claim_.clear();
    return *choice;
  }

  bool has_stopped_playing() override {
    if (has_searched_ || !claim_.empty()) {
      return !has_searched_ && claims_a_draw();
    }
    const std::string ping = next_ping();
    return has("ping") && answers_only(ping, pong());
  }

  PerftSyntax perft_syntax() override {
    if (!has("ping")) {
      return {};
    }
    // SjaakII's second number is the depth to which it divides.
    return {{"perft {} 1", "divide {}"}, next_ping(), pong()};
  }

 private:
  [[nodiscard]] bool claims_a_draw() const { return claim_.starts_with("1/2"); }
  std::string next_ping() { return fmt::format("ping {}", ++pings_); }
  [[nodiscard]] std::string pong() const { return fmt::format("pong {}", pings_); }

  std::string move_command(AnyMove move) {
    return (has("usermove") ? "usermove " : "") +
           capabilities.dialect.coordinates.write(game.move_text(move));
  }

  void set_up(const Turn<AnyGame>& turn) {
    dialogue.send("new");
    dialogue.send(fmt::format("variant {}", binding.conventions.xboard.variant));
    for (const char* command : {"force", "easy", "post"}) {
      dialogue.send(command);
    }
    // What it has said so far is about the previous game.
    if (has("ping")) {
      dialogue.send(next_ping());
      dialogue.await(pong());
    }
    if (const std::string position = set_up_text(game, turn.start); !position.empty()) {
      dialogue.send("setboard " + capabilities.dialect.write_position(position));
    }
    start_hash_ = game.hash(turn.start);
    plies_known_ = 0;
    is_playing_ = false;
    claim_.clear();
  }

  /// Returns nothing if the engine has claimed a result and does not move.
  std::optional<Choice<AnyMove>> ask_for_move(const std::string& command,
                                              const Turn<AnyGame>& turn) {
    dialogue.send(command);
    has_searched_ = false;
    Choice<AnyMove> choice;
    Seconds patience = Seconds::max();
    for (bool has_pinged = false;;) {
      if (!claim_.empty() && !has("ping")) {
        patience = kTimeAfterAClaim;
      } else if (!claim_.empty() && !std::exchange(has_pinged, true)) {
        dialogue.send(next_ping());
      }
      const auto line = dialogue.receive_within(patience);
      if (!line || (*line == pong() && command != "go")) {
        return std::nullopt;
      }
      patience = *line == pong() ? kTimeAfterAClaim : patience;
      std::string_view rest = *line;
      const std::string_view word = take_word(rest);
      if (word == "move") {
        choice.move = legal_move(turn, capabilities.dialect.coordinates.read(rest), rest);
        read_variations({&variation_, 1}, turn, choice);
        return choice;
      }
      if (word == (game.to_move(turn.state) == 0 ? "0-1" : "1-0")) {
        resign();
      }
      take_note_of(*line);
      parse_thinking(*line, turn, choice);
      has_searched_ = choice.score.has_value();
    }
  }

  bool has(const std::string& feature) { return features_[feature] == "1"; }

  void read_features() {
    for (bool heard_any = false; !has("done");) {
      const bool waits = !heard_any || features_["done"] == "0";
      const auto line = dialogue.receive_within(waits ? Seconds::max() : kTimeForFeatures);
      if (!line) {
        return;
      }
      std::string_view rest = *line;
      for (const bool is_feature = take_word(rest) == "feature"; is_feature && !rest.empty();) {
        const auto [name, value] = take_feature(rest);
        if (name == "option") {
          offered_.push_back(option_in_feature(value));
        }
        features_[name] = value;
        heard_any = true;
        dialogue.send((name == "san" && value == "1" ? "rejected " : "accepted ") + name);
      }
    }
  }

  void send_options() {
    // `memory` and `cores` are commands rather than options.
    const auto is_command = [&](std::string_view name) {
      return (name == "memory" && has("memory")) || (name == "cores" && has("smp"));
    };
    for (const char* name : {"cores", "memory"}) {
      if (is_command(name)) {
        offered_.push_back(Option::integer(name, {1, INT32_MAX}, {}, ""));
      }
    }
    for (auto [name, value] : checked_options(offered_)) {
      if (find_option(offered_, name, "the engine").is_flag()) {
        value = value == "true" ? "1" : "0";
      }
      dialogue.send(is_command(name)
                        ? fmt::format("{} {}", name, value)
                        : fmt::format("option {}{}{}", name, value.empty() ? "" : "=", value));
    }
  }

  void send_limits(const Limits& limits) {
    const bool counts_nodes = limits.nodes && capabilities.limits.nodes;
    const bool whole_seconds =
        limits.time && limits.clocks.empty() &&
        *limits.time == std::chrono::floor<std::chrono::seconds>(*limits.time);
    has_fixed_time_ = counts_nodes || whole_seconds;
    if (counts_nodes) {
      dialogue.send(fmt::format("nps {}", *limits.nodes));
      dialogue.send("st 1");
    } else if (whole_seconds) {
      dialogue.send(fmt::format("st {}", limits.time->count()));
    } else if (limits.time) {
      // `st` takes no fractions, but a period of one move can be given its time exactly.
      dialogue.send(level_command({1, *limits.time}));
    } else if (limits.clocks.empty()) {
      dialogue.send(level_command({0, kUnlimitedTime}));
    } else {
      const Clock& clock = limits.clocks.front();
      const bool has_periods = counts_periods_ || clock.control().moves == 1;
      dialogue.send(level_command(
          has_periods ? clock.control() : TimeControl{0, clock.left(), clock.control().increment}));
    }
    if (limits.depth) {
      dialogue.send(fmt::format("sd {}", *limits.depth));
    }
  }

  void send_clocks(const Limits& limits) {
    if (features_["time"] == "0" || has_fixed_time_) {
      return;
    }
    for (const int later : {0, 1}) {
      const Seconds left =
          limits.clocks.empty() ? kUnlimitedTime : clock_of(limits, later, 2).left();
      dialogue.send(fmt::format("{} {}", later == 0 ? "time" : "otim",
                                in_units(time_for_one_move(limits).value_or(left), 10ms)));
    }
  }

  void synchronise() {
    if (has("ping")) {
      dialogue.send(next_ping());
      for (std::string line; (line = dialogue.receive()) != pong();) {
        take_note_of(line);
      }
    }
  }

  /// Acts on a resignation, a claim or a refusal, any of which may come at any time.
  void take_note_of(std::string_view line) {
    const std::string text = lowercase(line);
    std::string_view rest = text;
    const std::string_view word = take_word(rest);
    if (word == "resign") {
      resign();
    }
    claim_ = is_a_claim(word) ? line : claim_;
    if (word == "tellusererror" && rest.starts_with("illegal position")) {
      throw Forfeit(kRefusalReason, "it refused a legal position");
    }
    // Old engines also call a command that they don't know an illegal move.
    std::string_view subject = trim(rest.substr(rest.rfind(':') + 1));
    subject.remove_prefix(subject.rfind(' ') + 1);
    const bool is_about_a_move = subject.find_first_of("0123456789") == 1 && names_a_cell(subject);
    if (text == "illegal move" || ((word == "illegal" || word == "error") && is_about_a_move)) {
      const bool is_over =
          claims_a_draw() || (claim_.empty() && rest.find("game over") != std::string_view::npos);
      throw Forfeit(is_over ? kDrawClaimReason : kRefusalReason, "it refused a legal move");
    }
  }

  /// Reads "DEPTH SCORE TIME NODES LINE", where the line ends in ! or ? if the score is a bound.
  void parse_thinking(std::string_view line, const Turn<AnyGame>& turn, Choice<AnyMove>& choice) {
    std::string_view first = take_word(line);
    const auto depth = take_number(first);
    const auto centipawns = parse_integer(take_word(line));
    const auto time = parse_integer(take_word(line));
    const auto nodes = parse_integer(take_word(line));
    if (!depth || !centipawns || !time || nodes < 0) {
      return;
    }
    choice.nodes = *nodes;
    const std::optional<std::int64_t> mate = moves_to_mate_in(*centipawns);
    const double result = *centipawns > 0 ? 1 : 0;
    const double score = mate ? result : from_centipawns(static_cast<double>(*centipawns));
    // Of several lines at one depth, the best is the first line.
    if (!line.ends_with('!') && !line.ends_with('?') &&
        (clamp_depth(*depth) > choice.depth || score > choice.score)) {
      choice.depth = clamp_depth(*depth);
      choice.score = score;
      choice.own_score = fmt::format("cp {}", *centipawns);
      choice.lines = {{score}};
      if (mate) {
        choice.own_score = fmt::format("mate {}", *mate);
        choice.lines.front().plies_to_end = plies_to_mate(*mate, game.seats());
      }
      // Further numbers may precede the moves, and end with a tab.
      variation_ = line.substr(line.rfind('\t') + 1);
      report_progress({&variation_, 1}, turn, choice);
    }
  }

  std::map<std::string, std::string> features_;
  std::vector<Option> offered_;
  std::uint64_t start_hash_ = 0;
  std::size_t plies_known_ = 0;
  bool is_playing_ = false;  ///< it has left force mode
  std::string command_to_move_;
  std::string variation_;  ///< the latest, as the engine wrote it
  std::string claim_;      ///< of a result, since its last move
  bool counts_periods_ = false;
  bool has_searched_ = false;  ///< since the last command to move
  bool has_fixed_time_ = false;
  int pings_ = 0;
};

}  // namespace

std::unique_ptr<Driver> drive_xboard(const Connection& connection) {
  return std::make_unique<XboardDriver>(connection);
}

}  // namespace ludolab::engines
