#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "ludolab/core/line.hpp"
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
/// The protocol has no search without a clock, so an untimed one gets this much.
constexpr Seconds kUnlimitedTime = 10h;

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
  const auto seconds = std::lround(std::ceil(control.time.count()));
  return fmt::format("level {} {}:{:02} {}", control.moves, seconds / 60, seconds % 60,
                     control.increment.count());
}

bool is_a_claim(std::string_view word) {
  return word == "1-0" || word == "0-1" || word == "1/2-1/2";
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
    capabilities.takes_positions = has("setboard");
    // Without `ping`, late output of one game cannot be told from that of the next.
    capabilities.supports_reuse = features_["reuse"] != "0" && has("ping");
    capabilities.supports_ping = has("ping");
    capabilities.supports_nodes = has("nps");
    send_options();
    synchronise();
  }

  void begin_game(const Turn<AnyGame>& turn) override {
    const XboardConventions& conventions = binding.conventions.xboard;
    dialogue.send("new");
    dialogue.send(fmt::format("variant {}", conventions.variant));
    for (const char* command : {"force", "easy", "post"}) {
      dialogue.send(command);
    }
    if (const std::string set_up = set_up_text(game, turn.start); !set_up.empty()) {
      dialogue.send("setboard " + (conventions.write_position == nullptr
                                       ? set_up
                                       : conventions.write_position(set_up)));
    }
    send_limits(turn.limits);
    plies_known_ = 0;
  }

  void send_position(const Turn<AnyGame>& turn) override {
    dialogue.send("force");
    for (const AnyMove move : turn.history.subspan(plies_known_)) {
      dialogue.send((has("usermove") ? "usermove " : "") + game.move_text(move));
    }
    plies_known_ = turn.history.size() + 1;
    if (features_["time"] != "0" && !has_fixed_time_) {
      const std::optional<Seconds> fixed = time_for_one_move(turn.limits);
      for (const int later : {0, 1}) {
        const bool timeless = turn.limits.clocks.empty();
        const Seconds left = timeless ? kUnlimitedTime : clock_of(turn.limits, later, 2).left();
        dialogue.send(fmt::format("{} {}", later == 0 ? "time" : "otim",
                                  in_units(fixed.value_or(left), 10ms)));
      }
    }
    synchronise();
  }

  Choice<AnyMove> think(const Turn<AnyGame>& turn) override {
    dialogue.send("go");
    Choice<AnyMove> choice;
    std::string claim;
    while (const auto line =
               dialogue.receive_within(claim.empty() ? Seconds::max() : kTimeAfterAClaim)) {
      std::string_view rest = *line;
      const std::string_view word = take_word(rest);
      if (word == "move") {
        choice.move = legal_move(turn, rest, rest);
        return choice;
      }
      if (word == "resign" || word == (game.to_move(turn.state) == 0 ? "0-1" : "1-0")) {
        resign();
      }
      check_move_was_accepted(*line);
      claim = is_a_claim(word) ? *line : claim;
      parse_thinking(*line, choice);
    }
    throw Forfeit(kRefusalReason, fmt::format("it claimed {} and would not move", quote(claim)));
  }

 private:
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
    const bool counts_nodes = limits.nodes && capabilities.supports_nodes;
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
    } else {
      dialogue.send(level_command(limits.clocks.empty() ? TimeControl{0, kUnlimitedTime}
                                                        : limits.clocks.front().control()));
    }
    if (limits.depth) {
      dialogue.send(fmt::format("sd {}", *limits.depth));
    }
  }

  void synchronise() {
    if (has("ping")) {
      dialogue.send(fmt::format("ping {}", ++pings_));
      for (std::string line; (line = dialogue.receive()) != fmt::format("pong {}", pings_);) {
        check_move_was_accepted(line);
      }
    }
  }

  /// Old engines also call a command that they don't know an illegal move.
  static void check_move_was_accepted(std::string_view line) {
    const std::string_view subject = trim(line.substr(line.rfind(':') + 1));
    const bool is_move = subject.size() == 4 && subject.find_first_of("0123456789") == 1;
    if (lowercase(line).starts_with("illegal move") && (is_move || subject == line)) {
      throw Forfeit(kRefusalReason, "it refused a legal move");
    }
  }

  /// Reads "DEPTH SCORE TIME NODES LINE", where the line ends in ! or ? if the score is a bound.
  void parse_thinking(std::string_view line, Choice<AnyMove>& choice) {
    std::string_view first = take_word(line);
    const auto depth = take_number(first);
    const auto centipawns = parse_integer(take_word(line));
    const auto time = parse_integer(take_word(line));
    const auto nodes = parse_integer(take_word(line));
    if (!depth || !centipawns || !time || nodes < 0) {
      return;
    }
    choice.nodes = *nodes;
    const double mate = *centipawns > 0 ? 1 : 0;
    const bool is_mate = *centipawns >= kXboardMate || *centipawns <= -kXboardMate;
    const double score = is_mate ? mate : from_centipawns(static_cast<double>(*centipawns));
    // Of several lines at one depth, the best is the first line.
    if (!line.ends_with('!') && !line.ends_with('?') &&
        (clamp_depth(*depth) > choice.depth || score > choice.score)) {
      choice.depth = clamp_depth(*depth);
      choice.score = score;
      choice.lines.clear();
      if (is_mate) {
        const std::int64_t moves = *centipawns - (*centipawns > 0 ? kXboardMate : -kXboardMate);
        choice.lines.push_back({score, {}, plies_to_mate(moves, game.seats())});
      }
    }
  }

  std::map<std::string, std::string> features_;
  std::vector<Option> offered_;
  std::size_t plies_known_ = 0;
  bool has_fixed_time_ = false;
  int pings_ = 0;
};

}  // namespace

std::unique_ptr<Driver> drive_xboard(const Connection& connection) {
  return std::make_unique<XboardDriver>(connection);
}

}  // namespace ludolab::engines
