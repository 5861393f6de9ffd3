#pragma once

#include <istream>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/line_reader.hpp"
#include "ludolab/cli/play_screen.hpp"
#include "ludolab/cli/saved_game.hpp"
#include "ludolab/core/line.hpp"

namespace ludolab::cli {

/// One game between people at the terminal and agents.
class InteractiveGame {
 public:
  struct Setup {
    std::vector<std::string> agents;  ///< by seat
    std::string hint_agent;           ///< the agent that gives hints
    std::uint64_t seed = 0;
    std::optional<std::string> file;  ///< saved again after each move
    std::optional<Seat> resigned;     ///< the seat to move, if it has already resigned
  };

  /// Throws an InputError for a wrong agent or file.
  InteractiveGame(const Registry& registry, const LoadedGame& game, const Line& line, Setup setup,
                  std::istream& in, std::ostream& out);

  /// Plays until the game is over, somebody quits or the input ends.
  void play();

  /// The game so far, without the secrets that the screen may not show.
  [[nodiscard]] Line seen() const { return line_.view(viewer_seat()); }
  /// The result, if a resignation or an engine's draw claim has ended the game.
  [[nodiscard]] const std::optional<Outcome>& ruling() const { return ruling_; }
  [[nodiscard]] std::optional<Seat> resigned() const;

 private:
  /// The player in one seat. A human player has no agent.
  struct SeatPlayer {
    std::string name;
    Limits limits;
    std::unique_ptr<Agent> agent;
    std::string spec;
  };

  [[nodiscard]] SeatPlayer player_for(const Registry& registry, const std::string& spec) const;
  [[nodiscard]] std::vector<SeatPlayer> seat_players(const Registry& registry) const;
  [[nodiscard]] bool is_a_humans_choice(const Line& line) const;
  [[nodiscard]] AnyMove sample_chance() const;
  Choice<AnyMove> think(SeatPlayer& seat_player);

  void make(AnyMove move);
  void make_agents_move();
  void resign();
  /// Returns the seat whose secrets the screen may show: that of a lone human, or else `kNobody`.
  [[nodiscard]] Seat viewer_seat() const;
  void show_board(Seat viewer);
  [[nodiscard]] std::string resume_advice() const;

  /// Shows the position, and prompts until it has changed. Returns false if the player quits.
  bool take_humans_turn();
  bool read_human_input();
  /// Returns the legal moves and the commands.
  [[nodiscard]] std::vector<std::string> valid_inputs() const;
  /// Carries out a command, and returns whether the turn is over.
  bool run_command(std::string_view word, std::string_view rest);
  /// Answers input that is neither a move nor a command.
  void suggest_input(const std::string& typed);
  void give_hint();
  bool undo();
  void save_as(std::string_view path);
  void save() const;

  const LoadedGame& game_;
  Line line_;
  Setup setup_;
  std::istream& in_;
  std::ostream& out_;
  std::vector<Seat> movers_;  ///< by ply
  std::optional<Outcome> ruling_;
  SeatPlayer hint_player_;
  std::vector<SeatPlayer> players_;
  PlayScreen screen_;
  std::unique_ptr<LineReader> reader_;  ///< made for the first prompt
};

}  // namespace ludolab::cli
