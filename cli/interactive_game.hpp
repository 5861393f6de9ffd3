#pragma once

#include <istream>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "ludolab/catalog/players.hpp"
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
  };

  /// Throws an InputError for a wrong agent or file.
  InteractiveGame(const Registry& registry, const LoadedGame& game, const Line& line, Setup setup,
                  std::istream& in, std::ostream& out);

  /// Plays until the game is over, somebody quits or the input ends.
  void play();

  /// The game so far, without the secrets that the screen may not show.
  [[nodiscard]] Line seen() const { return line_.view(viewer_seat()); }

 private:
  /// The player in one seat. A human player has no agent.
  struct SeatPlayer {
    std::string name;
    Limits limits;
    std::unique_ptr<Agent> agent;
    std::string spec;
  };

  [[nodiscard]] SeatPlayer player_for(const Registry& registry, const std::string& spec) const;
  [[nodiscard]] std::string who(Seat seat) const;
  [[nodiscard]] bool is_a_humans_choice(const Line& line) const;
  [[nodiscard]] AnyMove sample_chance() const;
  Choice<AnyMove> think(SeatPlayer& seat_player);

  void make(AnyMove move);
  /// Returns the seat whose secrets the screen may show: that of a lone human, or else `kNobody`.
  [[nodiscard]] Seat viewer_seat() const;
  void show_board(Seat viewer) const;
  [[nodiscard]] std::string resume_advice() const;
  /// Prompts the human player for input. Returns false if they quit.
  bool read_human_input();
  /// Carries out a command, and returns whether the position has changed.
  bool run_command(std::string_view word, std::string_view rest);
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
  std::vector<SeatPlayer> players_;
  SeatPlayer hint_player_;
};

}  // namespace ludolab::cli
