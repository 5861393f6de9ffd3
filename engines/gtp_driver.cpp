#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "ludolab/core/line.hpp"
#include "ludolab/core/notation.hpp"
#include "ludolab/engines/driver.hpp"
#include "ludolab/engines/protocols.hpp"
#include "ludolab/selfplay/agent.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {
namespace {

using namespace std::chrono_literals;

constexpr std::array<std::string_view, 2> kColours = {"black", "white"};

class GtpDriver final : public Driver {
 public:
  using Driver::Driver;

  void handshake() override {
    const std::string name = ask("name").text;
    capabilities.name = trim(name + ' ' + ask("version").text);
    capabilities.takes_positions = false;
    capabilities.keeps_a_board = true;
    const Response list = ask("list_commands");
    for (const std::string_view command :
         split_words(list.succeeded ? list.text : std::string_view())) {
      commands_.push_back(Option::text(std::string(command), {}, ""));
    }
    is_edax_ = equal_ignoring_case(name, "Edax");
    capabilities.limits = {.depth = false,
                           .nodes = false,
                           .time = knows("time_settings"),
                           .increments = false,
                           .periods = !is_edax_,
                           .fractions_of_seconds = false};
    const auto set_up = [&](const std::string& command) {
      if (const Response response = ask(command); !response.succeeded) {
        throw InputError(
            fmt::format("the engine refuses {}: {}", quote(command), quote(response.text)));
      }
    };
    if (knows("set_game")) {
      set_up(fmt::format("set_game {}", binding.conventions.gtp.name));
    }
    set_up(fmt::format("boardsize {}", binding.board_size));
    // GTP has no options, so each one is sent as the command of that name.
    for (const auto& [command, arguments] : checked_options(commands_)) {
      set_up(std::string(trim(fmt::format("{} {}", command, arguments))));
    }
  }

  void begin_game(const Turn<AnyGame>& turn) override {
    // Some engines set their clocks when the board is cleared, so the settings come first.
    if (turn.limits.search_time() && knows("time_settings")) {
      ask_or_forfeit("time_settings " + time_settings(turn.limits));
    }
    ask_or_forfeit("clear_board");
    known_ = turn.start;
    plies_known_ = 0;
  }

  void send_position(const Turn<AnyGame>& turn) override {
    for (const AnyMove move : turn.history.subspan(plies_known_)) {
      const std::string text = game.move_text(move);
      const std::string command = fmt::format("play {} {}", kColours[game.to_move(known_)],
                                              binding.conventions.gtp.coordinates.write(text));
      // Some engines must be sent a pass, and others reject it since they have made it themselves.
      text == kPassText ? ask(command) : ask_or_forfeit(command);
      record_move(move);
    }
    if (turn.limits.search_time() && is_told_time_left()) {
      const std::optional<Seconds> fixed = time_for_one_move(turn.limits);
      ask(fmt::format("time_left {} {} {}", kColours[game.to_move(turn.state)],
                      in_units(fixed ? *fixed : turn.limits.clocks.front().left(), 1s),
                      fixed ? 1 : turn.limits.clocks.front().moves_to_go()));
    }
  }

  Choice<AnyMove> think(const Turn<AnyGame>& turn) override {
    if (const auto pass = game.parse_move(turn.state, kPassText)) {
      return {*pass};
    }
    const std::string text =
        ask_or_forfeit(fmt::format("genmove {}", kColours[game.to_move(turn.state)])).text;
    if (equal_ignoring_case(text, "resign")) {
      resign();
    }
    const AnyMove move = legal_move(turn, binding.conventions.gtp.coordinates.read(text), text);
    record_move(move);
    return {move};
  }

 private:
  struct Response {
    bool succeeded;
    std::string text;
  };

  /// A response begins with = or ?, and ends with an empty line.
  Response ask(const std::string& command) {
    dialogue.send(command);
    std::string text;
    while (!text.starts_with('=') && !text.starts_with('?')) {
      text = dialogue.receive();
    }
    for (std::string line; !(line = dialogue.receive()).empty();) {
      text += '\n' + line;
    }
    return {text.front() == '=', std::string(trim(text.substr(1)))};
  }

  Response ask_or_forfeit(const std::string& command) {
    Response response = ask(command);
    if (!response.succeeded) {
      throw Forfeit(kRefusalReason, fmt::format("it refused {}", quote(command)));
    }
    return response;
  }

  [[nodiscard]] bool knows(std::string_view command) const {
    return std::ranges::count(commands_, command, &Option::name) > 0;
  }

  /// Edax keeps its own clock, and `time_left` would replace its level with the highest.
  [[nodiscard]] bool is_told_time_left() const { return knows("time_left") && !is_edax_; }

  /// Returns "MAIN BYO_YOMI STONES".
  [[nodiscard]] std::string time_settings(const Limits& limits) const {
    if (limits.time) {
      // Some engines take a move's time from the main time. For the others, `time_left` ends that.
      const std::int64_t seconds = in_units(*limits.time, 1s);
      return fmt::format("{} {} 1", knows("time_left") ? seconds : 0, seconds);
    }
    const TimeControl& control = limits.clocks.front().control();
    return control.moves == 0 ? fmt::format("{} 0 0", in_units(control.time, 1s))
                              : fmt::format("0 {} {}", in_units(control.time, 1s), control.moves);
  }

  void record_move(AnyMove move) {
    game.play(known_, move);
    ++plies_known_;
  }

  std::vector<Option> commands_;
  bool is_edax_ = false;
  AnyState known_;  ///< the engine's board
  std::size_t plies_known_ = 0;
};

}  // namespace

std::unique_ptr<Driver> drive_gtp(const Connection& connection) {
  return std::make_unique<GtpDriver>(connection);
}

}  // namespace ludolab::engines
