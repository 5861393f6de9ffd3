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
    capabilities.takes_positions = capabilities.supports_depth = capabilities.supports_nodes =
        false;
    capabilities.counts_whole_seconds = true;
    const Response list = ask("list_commands");
    for (const std::string_view command :
         split_words(list.succeeded ? list.text : std::string_view())) {
      commands_.push_back(Option::text(std::string(command), {}, ""));
    }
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
    ask_or_forfeit("clear_board");
    known_ = turn.start;
    plies_known_ = 0;
    const Limits& limits = turn.limits;
    if (knows("time_settings") && limits.time) {
      ask(fmt::format("time_settings 0 {} 1", in_units(*limits.time, 1s)));
    } else if (knows("time_settings") && !limits.clocks.empty()) {
      const TimeControl& control = limits.clocks.front().control();
      ask(control.moves == 0
              ? fmt::format("time_settings {} 0 0", in_units(control.time, 1s))
              : fmt::format("time_settings 0 {} {}", in_units(control.time, 1s), control.moves));
    }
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
    if (const std::vector<Clock>& clocks = turn.limits.clocks;
        !clocks.empty() && knows("time_left")) {
      const std::optional<Seconds> fixed = time_for_one_move(turn.limits);
      const Seconds left = fixed.value_or(clocks.front().left());
      ask(fmt::format("time_left {} {} {}", kColours[game.to_move(turn.state)], in_units(left, 1s),
                      fixed ? 1 : clocks.front().moves_to_go()));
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

  void record_move(AnyMove move) {
    game.play(known_, move);
    ++plies_known_;
  }

  std::vector<Option> commands_;
  AnyState known_;  ///< the engine's board
  std::size_t plies_known_ = 0;
};

}  // namespace

std::unique_ptr<Driver> drive_gtp(const Connection& connection) {
  return std::make_unique<GtpDriver>(connection);
}

}  // namespace ludolab::engines
